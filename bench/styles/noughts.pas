{ A game tree: minimax for noughts and crosses, with boards passed by value. }
program Noughts;
uses Dice;
type TMark = (Empty, Cross, Nought); TBoard = array[1..9] of TMark;
const Lines: array[1..8, 1..3] of Byte = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7));
var Start: TBoard; Seen, Scale, Pass: LongInt;

function Wins(const B: TBoard; Who: TMark): Boolean;
var L: Integer;
begin
  Wins := False;
  for L := 1 to 8 do
    if (B[Lines[L, 1]] = Who) and (B[Lines[L, 2]] = Who) and (B[Lines[L, 3]] = Who) then Wins := True
end;

function Other(Who: TMark): TMark;
begin if Who = Cross then Other := Nought else Other := Cross end;

function Score(B: TBoard; Who: TMark): Integer;
var Square, Best, Value: Integer;
begin
  Inc(Seen);
  if Wins(B, Other(Who)) then begin Score := -1; Exit end;
  Best := -2;
  for Square := 1 to 9 do
    if B[Square] = Empty then
    begin
      B[Square] := Who; Value := -Score(B, Other(Who)); B[Square] := Empty;
      if Value > Best then Best := Value
    end;
  if Best = -2 then Score := 0 else Score := Best
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    FillChar(Start, SizeOf(Start), 0); Start[1 + Rand(9)] := Cross; Seen := 0;
    Mix(Score(Start, Nought) + 1); Mix(Seen)
  end;
  WriteLn(Check)
end.
