{ The ends of Extended's range in Val, and the limits of its formats. }
{$N+}
var x: Extended;
procedure Test(s: string);
var code: Integer;
begin Val(s, x, code); WriteLn(s, ' ', x, ' ', code) end;
begin
  Test('1e4932'); Test('2e4932'); Test('1e5000'); Test('1e-4940'); Test('1e-4999'); Test('1e-5000'); Test('-0');
  x := -0.5; WriteLn(Int(x), Frac(x * 2));
  x := 1e35; WriteLn(x:0:2); x := 1e36; WriteLn(x:0:2, x:30:2);
  x := 1.5; WriteLn(x:0:30, x:0:-5, x:12:-5, x:40:-1, x:-20);
  x := 0.96; WriteLn(x:0:0, ' ', x:0:1, ' ', x / 100:0:1, ' ', x / 10:0:1, ' ', x * 10:0:0);
  FillChar(x, 10, 255); WriteLn(x, x:0:2, x:8:2);
end.
