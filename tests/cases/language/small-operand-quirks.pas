{ A difference of Bytes stays unsigned for div by a power of two and for $R+; named constants forget their casts. }
const Wide = LongInt(5); Unsigned = Word(5);
var b: Byte; w: Word; i: Integer;
begin
  b := 1; w := 2; i := 20000;
  WriteLn(b - 8, ' ', (b - 8) div 2, ' ', (b - 8) div 3, ' ', (b - 8) div w, ' ', (b - 8) mod 4);
  WriteLn(b - 8 < 0, ' ', b - 8 < w, ' ', Abs(b) - w, ' ', -b - w, ' ', (b shr 1) - w);
  WriteLn(Wide * i, ' ', LongInt(5) * i, ' ', LongInt(2) * 3 * i, ' ', b - Unsigned, ' ', b - Word(5));
  {$R+} w := b - 8; WriteLn(w);
  {$Q+} WriteLn((b - 8) + b);
  WriteLn((b - 8) * 2);
end.
