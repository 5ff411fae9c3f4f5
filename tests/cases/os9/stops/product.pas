program stops;
var i: integer;
begin
  i := 200; i := i * i div 200;
  writeln('not reached')
end.
