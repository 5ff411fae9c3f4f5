unit Inner;
interface
type Count = 0..9;
procedure Pong(n: Count);
implementation
uses Outer;
procedure Pong(n: Count); begin Write('pong '); if n > 0 then Ping(n - 1) end;
begin WriteLn('Inner starts') end.
