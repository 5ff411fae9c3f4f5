{ Division of LongInts: digits of pi by a spigot, and a factorial in base 10,000. }
program Digits;
uses Dice;
const Places = 240; Size = Places * 14 div 4;
var Rest: array[0..Size] of LongInt; Limbs: array[0..700] of Word; Scale, Pass: LongInt;

procedure Spigot;
var I, K: Integer; D, Carry: LongInt;
begin
  for I := 0 to Size do Rest[I] := 2000;
  Carry := 0; K := Size;
  while K > 0 do
  begin
    D := 0;
    for I := K downto 1 do
    begin
      D := D * I + Rest[I] * 10000;
      Rest[I] := D mod (2 * I - 1);
      D := D div (2 * I - 1)
    end;
    Mix(Carry + D div 10000);
    Carry := D mod 10000;
    Dec(K, 14)
  end
end;

procedure Factorial(N: Integer);
var I, J, Used: Integer; Carry: LongInt;
begin
  Limbs[0] := 1; Used := 1;
  for I := 2 to N do
  begin
    Carry := 0;
    for J := 0 to Used - 1 do
    begin
      Carry := Carry + LongInt(Limbs[J]) * I;
      Limbs[J] := Carry mod 10000;
      Carry := Carry div 10000
    end;
    if Carry > 0 then begin Limbs[Used] := Carry; Inc(Used) end
  end;
  Mix(Limbs[Used - 1] + Used)
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do begin Spigot; Factorial(900 + Rand(50)) end;
  WriteLn(Check)
end.
