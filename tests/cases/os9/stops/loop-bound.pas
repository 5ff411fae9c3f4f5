program stops;
var small: 1..5; n: integer;
begin
  n := 6; for small := 1 to n do write(small);
  writeln('not reached')
end.
