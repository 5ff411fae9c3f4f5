program stops;
var p: ^integer;
begin
  repeat new(p) until false;
  writeln('not reached')
end.
