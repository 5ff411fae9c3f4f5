{ Val's limits on an exponent and on the digits of a Real, and where it reports them. }
procedure Test(s: string);
var r: Real; code: Integer;
begin Val(s, r, code); WriteLn(s, ' ', r, ' ', code) end;
begin
  Test('1e-63'); Test('1e-64'); Test('0e38'); Test('0e39'); Test('0.001e40'); Test('1e$A'); Test('1e 1');
  Test('1e65537'); Test('1e99999999999'); Test('-0'); Test('+.'); Test('1e39x'); Test('1e64x');
  Test('1234567890123456789012345678901234567890123'); Test('1.7e38'); Test('1.8e38'); Test('3e-39');
  Test('0.000000000000000000000000000000000000000000000000001e-30');
end.
