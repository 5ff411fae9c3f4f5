{ Subtracting the least LongInt wraps round, and under $Q+ it overflows, even as a loop's step. }
var
  I, Step: LongInt;
begin
  Step := -MaxLongInt - 1;
  I := 5;
  while I > 0 do
    I := I - Step;
  WriteLn(I);
{$Q+}
  I := 5;
  while I > 0 do
    I := I - Step;
  WriteLn(I);
end.
