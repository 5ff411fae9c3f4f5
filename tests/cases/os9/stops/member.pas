program stops;
var i: integer;
begin
  i := -1; write(i in [1]);
  writeln('not reached')
end.
