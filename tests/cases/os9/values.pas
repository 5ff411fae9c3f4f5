program values;
type pair = record a, b: integer end;
var i, year, month, day, hour, minute, second: integer;
    v: array[1..4] of integer; p: ^pair; digits: array[1..8] of char;
begin
  writeln(fieldget($1234, 7, 4), fieldget($1234, 15, 8):3, fieldget(1, 0, 16):7, fieldget($8001, 14, 16):2,
          fieldget($8001, 0, 2):2);
  i := 0; fieldput(i, 7, 4, $1F); write(i);
  i := 0; fieldput(i, 1, 4, 11); write(i:7);
  v[2] := -1; fieldput(v[2], 15, 1, 0); writeln(v[2]:6);
  writeln(address(v[3]) # address(v[1]) <> 0, sizeof(v):2, sizeof(pair):2, sizeof(p):2, sizeof(char):2, sizeof(boolean):2);
  mathabort(false);
  writeln(address(v[4]) - address(v[1]));
  mathabort(true);
  digits := ' 1.5e299'; digits[7] := chr(13);
  writeln(cnvtreal('-12.25'):7:2, cnvtreal(digits):6:1, cnvtreal('.5'):4:1);
  systime(year, month, day, hour, minute, second);
  writeln((year > 100) and (month in [1..12]) and (day in [1..31]) and (hour < 24) and (minute < 60) and (second < 61));
  writeln('[', sysparam[0 for 12], ']', ord(sysparam[79]));
  sysreport(output, 9999); writeln
end.
