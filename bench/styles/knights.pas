{ Subranges with every check on: a knight's tour by backtracking, and a flood fill. }
{$R+,Q+,S+}
program Knights;
uses Dice;
const Side = 5;
  DX: array[1..8] of -2..2 = (2, 1, -1, -2, -2, -1, 1, 2);
  DY: array[1..8] of -2..2 = (1, 2, 2, 1, -1, -2, -2, -1);
type TIndex = 1..Side;
var Board: array[TIndex, TIndex] of 0..Side * Side; Map: array[0..31, 0..31] of (Wall, Open, Wet);
  Moves, Scale, Pass: LongInt; X, Y: Integer;

procedure Attempt(Step: Integer; X, Y: TIndex; var Done: Boolean);
var K: 0..8; U, V: Integer;
begin
  K := 0;
  repeat
    K := K + 1; Done := False; U := X + DX[K]; V := Y + DY[K];
    if (U >= 1) and (U <= Side) and (V >= 1) and (V <= Side) then
      if Board[U, V] = 0 then
      begin
        Board[U, V] := Step; Moves := Moves + 1;
        if Step = Side * Side then Done := True
        else begin Attempt(Step + 1, U, V, Done); if not Done then Board[U, V] := 0 end
      end
  until Done or (K = 8)
end;

function Flood(X, Y: Integer): Integer;
begin
  Flood := 0;
  if Map[X, Y] <> Open then Exit;
  Map[X, Y] := Wet;
  Flood := 1 + Flood(X + 1, Y) + Flood(X - 1, Y) + Flood(X, Y + 1) + Flood(X, Y - 1)
end;

var Toured: Boolean; Turn: Integer;
begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    FillChar(Board, SizeOf(Board), 0); Board[1, 1] := 1; Moves := 0;
    Attempt(2, 1, 1, Toured); Mix(Moves);
    for Turn := 1 to 10 do
    begin
      for X := 1 to 30 do
        for Y := 1 to 30 do if Rand(10) < 4 then Map[X, Y] := Wall else Map[X, Y] := Open;
      for X := 1 to 30 do Mix(Flood(X, X))
    end
  end;
  WriteLn(Check)
end.
