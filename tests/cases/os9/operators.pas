program operators;
type colour = (red, green, blue);
var i, j: integer; s: set of char;
begin
  i := 12; j := 10;
  writeln(i & j, ' ', i ! j, ' ', i # j, ' ', 1 ! i & j, ' ', i # j + 1, ' ', $FFFF & i);
  i := -7; j := 3;
  writeln(i mod j, ' ', -7 mod 3, ' ', (-7) mod 3, ' ', i div j, ' ', j * -i, ' ', 42 div -j * 2);
  isomod(false);
  writeln(i mod j, ' ', 7 mod (-j));
  isomod(true);
  writeln(i mod j);
  writeln(abs(i), sqr(i):3, odd(i):5, succ(i):3, pred(i):3, ord(succ(red)):2, ord(pred(blue)):2, succ('a'):2, chr(65):2);
  writeln(trunc(-2.7), round(2.5):2, aint(-3.75):5:1, afrac(-3.75):6:2, abs(-1.5):4:1, sqr(1.5):5:2, 7 / 2:4:1);
  writeln(sin(0):4:1, cos(0):4:1, arctan(1):6:3, exp(1):6:3, ln(10):6:3, sqrt(2):6:3);
  s := ['a'..'f', 'x'];
  writeln('c' in s, 'g' in s:6, j in [0..255]:5, maxint:6)
end.
