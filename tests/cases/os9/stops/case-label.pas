program stops;
var i: integer;
begin
  i := 3; case i of 1, 2: end;
  writeln('not reached')
end.
