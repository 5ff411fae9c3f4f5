{ An overrun gives a local Real a zero exponent and a mantissa, which it keeps until it is set. }
{$R-}
type TPair = record Weight: Real; Count: Integer end;
var Kept: TPair; Bytes: array[1..8] of Byte absolute Kept;

procedure Spoil(Resets: Boolean);
var Pair: TPair; Weight: Real; A: array[1..4] of Byte; I: Integer; Turn, Sum: LongInt;
begin
  Weight := 1.5; Pair.Weight := 2.5; Pair.Count := 1;
  for I := 1 to 16 do A[I] := I * Ord((I <> 5) and (I <> 11));
  Sum := 0;
  for Turn := 1 to 100000 do
  begin
    if Resets and (Turn = 90000) then Weight := 0;
    if Weight = Pair.Weight then Inc(Sum)
  end;
  Kept := Pair;
  for I := 5 to 16 do Write(A[I], ' ');
  for I := 1 to 8 do Write(Bytes[I], ' ');
  WriteLn(Sum)
end;

begin
  Spoil(False); Spoil(True)
end.
