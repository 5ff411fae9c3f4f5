{ Number theory in while loops: trial division, Euclid, powers and digit sums. }
program Numbers;
uses Dice;
var Scale, Pass, N, Total: LongInt;

function IsPrime(N: LongInt): Boolean;
var D: LongInt;
begin
  D := 2;
  while (D * D <= N) and (N mod D <> 0) do Inc(D);
  IsPrime := D * D > N
end;

function Gcd(A, B: LongInt): LongInt;
begin
  if B = 0 then Gcd := A else Gcd := Gcd(B, A mod B)
end;

function Power(Base, Exponent: LongInt): LongInt;
var Product: LongInt;
begin
  Product := 1;
  while Exponent > 0 do
  begin
    if Odd(Exponent) then Product := Product * Base mod 32749;
    Base := Sqr(Base) mod 32749; Exponent := Exponent div 2
  end;
  Power := Product
end;

function Mirror(N: LongInt): LongInt;
var M: LongInt;
begin
  M := 0;
  repeat M := M * 10 + N mod 10; N := N div 10 until N = 0;
  Mirror := M
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    Total := Rand(100);
    for N := 2 to 30000 do
    begin
      if IsPrime(N) then Inc(Total);
      Total := (Total + Gcd(N, Mirror(N)) + Power(N, N)) mod 1000003
    end;
    Mix(Total)
  end;
  WriteLn(Check)
end.
