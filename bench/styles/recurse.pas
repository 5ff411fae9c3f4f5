{ Plain recursion with stack checks: Fibonacci, Takeuchi, binomials and permutations. }
program Recurse;
uses Dice;
var Scale, Pass, Found: LongInt; Order: array[1..8] of Byte; I: Integer;

function Fib(N: Integer): LongInt;
begin
  if N < 2 then Fib := N else Fib := Fib(N - 1) + Fib(N - 2)
end;

function Tak(X, Y, Z: Integer): Integer;
begin
  if Y >= X then Tak := Z else Tak := Tak(Tak(X - 1, Y, Z), Tak(Y - 1, Z, X), Tak(Z - 1, X, Y))
end;

function Choose(N, K: Integer): LongInt;
begin
  if (K = 0) or (K = N) then Choose := 1 else Choose := Choose(N - 1, K - 1) + Choose(N - 1, K)
end;

procedure Swap(var A, B: Byte);
var T: Byte;
begin T := A; A := B; B := T end;

procedure Permute(K: Integer);
var J: Integer;
begin
  if K = 1 then begin if Order[1] < Order[8] then Inc(Found) end
  else
    for J := 1 to K do
    begin
      Swap(Order[J], Order[K]); Permute(K - 1); Swap(Order[J], Order[K])
    end
end;

begin
  ReadLn(Scale);
  for I := 1 to 8 do Order[I] := I;
  for Pass := 1 to Scale do
  begin
    Mix(Fib(23 + Rand(2))); Mix(Tak(18, 12, 6 + Rand(2))); Mix(Choose(18, 8 + Rand(2)));
    Found := 0; Permute(8); Mix(Found)
  end;
  WriteLn(Check)
end.
