{ Prints digits of pi, from Machin's formula pi = 16 arctan(1/5) - 4 arctan(1/239).
  Usage: mpa pi.pas [DIGITS] }
program PiDigits;

const
  Base = 10000;
  MaxDigits = 50000;
  SpareLimbs = 3; { they take the rounding errors }

type
  { A fixed-point number: limb 0 is the whole part, and each of the others holds four decimals. }
  TNumber = array[0..MaxDigits div 4 + SpareLimbs] of Integer;

var
  Last: Integer;
  Sum, Power: TNumber;

{ Adds Factor * arctan(1 / X) to Sum, term by term. }
procedure AddArcTan(Factor: Integer; X: LongInt);
var
  First, I, Sign: Integer;
  Divisor, TermRest, PowerRest, Carry: LongInt;
  Term: ^TNumber;
begin
  New(Term);
  FillChar(Power, SizeOf(Power), 0);
  Power[0] := Abs(Factor) * X;
  Sign := Factor div Abs(Factor);
  Divisor := 1;
  First := 0;
  while First <= Last do
  begin
    PowerRest := 0;
    TermRest := 0;
    for I := First to Last do
    begin
      PowerRest := PowerRest * Base + Power[I];
      Power[I] := PowerRest div (X * X);
      PowerRest := PowerRest mod (X * X);
      TermRest := TermRest * Base + Power[I];
      Term^[I] := TermRest div Divisor;
      TermRest := TermRest mod Divisor;
    end;
    Carry := 0;
    for I := Last downto 0 do
    begin
      Inc(Carry, Sum[I] + Base);
      if I >= First then Inc(Carry, Sign * Term^[I]);
      Sum[I] := Carry mod Base;
      Carry := Carry div Base - 1;
    end;
    while (First <= Last) and (Power[First] = 0) do Inc(First);
    Inc(Divisor, 2);
    Sign := -Sign;
  end;
  Dispose(Term);
end;

var
  Digits, Place: LongInt;
  Code: Integer;
  Limb: string[5];
begin
  Digits := 1000;
  Code := 0;
  if ParamCount > 0 then Val(ParamStr(1), Digits, Code);
  if (Code <> 0) or (Digits < 1) or (Digits > MaxDigits) then
  begin
    WriteLn('The number of digits must be from 1 to ', MaxDigits, '.');
    Halt(1);
  end;
  Last := Digits div 4 + SpareLimbs;
  AddArcTan(16, 5);
  AddArcTan(-4, 239);

  WriteLn(Sum[0], '.');
  for Place := 0 to Digits - 1 do
  begin
    Str(Base + Sum[1 + Place div 4], Limb);
    Write(Limb[2 + Place mod 4]);
    if (Place mod 50 = 49) or (Place = Digits - 1) then
      WriteLn
    else if Place mod 10 = 9 then
      Write(' ');
  end;
end.
