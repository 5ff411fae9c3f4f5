program stops;
var i: integer;
begin
  i := -2; i := 5 mod i;
  writeln('not reached')
end.
