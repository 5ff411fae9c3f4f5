program badinput;
var n: integer;
begin
  ioabort(input, false);
  readln(n); write(ioresult(input)); readln;
  readln(n); writeln(n:2);
  readln(n); write(ioresult(input));
  readln(n); writeln(n:2);
  read(n); write(ioresult(input)); readln; readln;
  readln(n); writeln(n:2)
end.
