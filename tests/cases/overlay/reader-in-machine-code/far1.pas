{$O+,F+}
unit Far1;
interface
procedure Greet;
implementation
procedure Greet;
begin
  WriteLn('from the overlay')
end;
end.
