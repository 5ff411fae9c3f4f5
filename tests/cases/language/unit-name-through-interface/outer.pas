unit Outer;
interface
uses Inner;
procedure Greet;
implementation
procedure Greet;
begin
  WriteLn('outer');
end;
end.
