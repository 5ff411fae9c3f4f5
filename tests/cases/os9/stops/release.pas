program stops;
var p, q: ^integer;
begin
  mark(p); new(q); mark(q); release(p); release(q);
  writeln('not reached')
end.
