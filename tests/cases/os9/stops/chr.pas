program stops;
var i: integer;
begin
  i := 256; write(chr(i));
  writeln('not reached')
end.
