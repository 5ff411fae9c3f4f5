{ A Real whose exponent byte is 0 and whose sign bit is set. }
var r, z: Real; raw: array[0..5] of Byte absolute r;
begin
  FillChar(r, 6, 0); raw[5] := $80; z := 0;
  WriteLn(r, ' ', r < z, ' ', r = z, ' ', r + 1:0:1, ' ', r * 5:0:1, ' ', Trunc(r), ' ', Abs(r):0:1);
end.
