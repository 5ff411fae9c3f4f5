{ A forgiven error must take none of the host's stack, and must survive any change of engine. }
program manyoverflows;
var i, j, seed, sum: integer;
begin
  mathabort(false);
  seed := 1; sum := 0;
  for i := 1 to 100 do
    for j := 1 to 2000 do begin seed := seed * 25173 + 13849; sum := sum + seed mod 7 end;
  writeln(seed, ' ', sum)
end.
