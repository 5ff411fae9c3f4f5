{ A first course's sorts and searches, on an array that is passed by value and by address. }
program Simple;
uses Dice;
const N = 700;
type TList = array[1..N] of Integer;
var List: TList; I: Integer; Scale, Pass: LongInt;

procedure Selection(A: TList);
var I, J, Least, T: Integer;
begin
  for I := 1 to N - 1 do
  begin
    Least := I;
    for J := I + 1 to N do if A[J] < A[Least] then Least := J;
    T := A[I]; A[I] := A[Least]; A[Least] := T
  end;
  Mix(A[N div 2])
end;

procedure Shell(A: TList);
var Gap, I, J, T: Integer;
begin
  Gap := N div 2;
  while Gap > 0 do
  begin
    for I := Gap + 1 to N do
    begin
      T := A[I]; J := I;
      while (J > Gap) and (A[J - Gap] > T) do begin A[J] := A[J - Gap]; J := J - Gap end;
      A[J] := T
    end;
    Gap := Gap div 2
  end;
  Mix(A[N div 3])
end;

procedure Insertion(var A: TList);
var I, J, T: Integer;
begin
  for I := 2 to N do
  begin
    T := A[I]; J := I - 1;
    while (J > 0) and (A[J] > T) do begin A[J + 1] := A[J]; Dec(J) end;
    A[J + 1] := T
  end
end;

function Find(var A: TList; Key: Integer): Integer;
var Lo, Hi, Mid: Integer;
begin
  Lo := 1; Hi := N;
  while Lo < Hi do
  begin
    Mid := (Lo + Hi) div 2;
    if A[Mid] < Key then Lo := Mid + 1 else Hi := Mid
  end;
  Find := Lo
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    for I := 1 to N do List[I] := Rand(10000);
    Selection(List); Shell(List); Insertion(List);
    for I := 1 to 2000 do Mix(Find(List, Rand(10000)))
  end;
  WriteLn(Check)
end.
