{ The bits of a signalling NaN last in a Single that is copied, or that waits for a loop to end. }
{$N+,R-}
var
  Before: array[1..2] of Word; Waiting: Single;
  Source, Target: Single; SourceBits: LongInt absolute Source; TargetBits: LongInt absolute Target;
  Turn, Sum: LongInt; K: Integer;

procedure Local;
var Own: Single; Below: array[1..2] of Word; Count: LongInt;
begin
  Own := 1;
  for K := 1 to 4 do Below[K] := $FF81;
  for Count := 1 to 100000 do Inc(Sum, Count and 3);
  for K := 3 to 4 do Write(Below[K], ' ')
end;

begin
  Waiting := 1; Sum := 0;
  for K := 1 to 4 do Before[K] := $7F82;
  for Turn := 1 to 100000 do Inc(Sum, Turn and 1);
  for K := 3 to 4 do Write(Before[K], ' ');
  Waiting := 2;
  Local;
  SourceBits := $7F800001;
  Target := Source;
  WriteLn(TargetBits, ' ', Sum)
end.
