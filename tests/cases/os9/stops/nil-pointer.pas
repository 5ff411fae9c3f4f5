program stops;
var p: ^integer;
begin
  p := nil; p^ := 1;
  writeln('not reached')
end.
