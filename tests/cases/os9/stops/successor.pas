program stops;
var b: boolean;
begin
  b := true; b := succ(b);
  writeln('not reached')
end.
