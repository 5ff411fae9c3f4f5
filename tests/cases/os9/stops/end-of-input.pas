program stops;
var c: char;
begin
  read(c);
  writeln('not reached')
end.
