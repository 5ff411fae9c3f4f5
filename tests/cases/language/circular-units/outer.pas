unit Outer;
interface
uses Inner;
procedure Ping(n: Count);
implementation
procedure Ping(n: Count); begin Write('ping '); if n > 0 then Pong(n - 1) end;
begin WriteLn('Outer starts') end.
