program matherrors;
var i, big, zero: integer; x, huge: real;
procedure report(value: real);
begin writeln(mathresult:3, value:8:0) end;
begin
  big := maxint; zero := 0; huge := 1e30;
  mathabort(false);
  report(big + 1); report(-big - 2); report(big * 2); report(sqr(300)); report(abs(-big - 1)); report(-(-big - 1));
  report(succ(big)); report(1 div zero); report(1 div 0); report(1 mod zero); report(1 mod (zero - 2));
  report(big + 16000 * 16000 + big);
  report(huge * huge); report(1 / zero); report(1 / 0); report(sqrt(-huge)); report(ln(zero)); report(ln(-huge));
  report(exp(100)); report(sin(huge)); report(trunc(huge)); report(round(40000.0));
  report(cnvtreal('1.2.3')); report(cnvtreal('1e')); report(cnvtreal('1e50'));
  report(5);
  big := 1;
  for i := 1 to 1000 do big := big * 11035 + 6971;
  writeln(big);
  mathabort(true);
  x := 1 / zero;
  writeln('not reached', x)
end.
