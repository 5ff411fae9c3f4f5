program stops;
var i: integer;
begin
  i := maxint; i := i + 1 - 1;
  writeln('not reached')
end.
