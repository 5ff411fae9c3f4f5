unit Inner;
interface
procedure Greet;
implementation
procedure Greet;
begin
  WriteLn('inner');
end;
end.
