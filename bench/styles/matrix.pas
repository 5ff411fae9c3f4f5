{ Global loop counters and LongInt matrices: products, and shortest paths by Floyd's method. }
program Matrix;
uses Dice;
const N = 48;
type TMatrix = array[1..N, 1..N] of LongInt;
var A, B, P: TMatrix; I, J, K: Integer; Scale, Pass: LongInt;

procedure Multiply(var X, Y, Z: TMatrix);
begin
  for I := 1 to N do
    for J := 1 to N do
    begin
      Z[I, J] := 0;
      for K := 1 to N do Z[I, J] := Z[I, J] + X[I, K] * Y[K, J]
    end
end;

procedure Floyd;
begin
  for K := 1 to N do
    for I := 1 to N do
      for J := 1 to N do
        if A[I, K] + A[K, J] < A[I, J] then A[I, J] := A[I, K] + A[K, J]
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    for I := 1 to N do
      for J := 1 to N do begin A[I, J] := Rand(1000); B[I, J] := Rand(100) end;
    Multiply(A, B, P);
    Floyd;
    for I := 1 to N do Mix(P[I, N + 1 - I] + A[I, 1])
  end;
  WriteLn(Check)
end.
