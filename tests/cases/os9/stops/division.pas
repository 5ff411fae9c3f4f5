program stops;
var i: integer;
begin
  i := 0; i := 1 div i;
  writeln('not reached')
end.
