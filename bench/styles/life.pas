{ Two-dimensional arrays with range and overflow checks: the game of life on a torus. }
{$R+,Q+}
program Life;
uses Dice;
const Rows = 40; Cols = 60;
type TGrid = array[0..Rows - 1, 0..Cols - 1] of Boolean;
var Grid, Next: TGrid; Scale, Pass: LongInt; R, C, Turn, Alive: Integer;

function Neighbours(var G: TGrid; R, C: Integer): Integer;
var DR, DC, N: Integer;
begin
  N := 0;
  for DR := -1 to 1 do
    for DC := -1 to 1 do
      if (DR <> 0) or (DC <> 0) then
        if G[(R + DR + Rows) mod Rows, (C + DC + Cols) mod Cols] then N := N + 1;
  Neighbours := N
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    for R := 0 to Rows - 1 do
      for C := 0 to Cols - 1 do Grid[R, C] := Rand(3) = 0;
    for Turn := 1 to 10 do
    begin
      Alive := 0;
      for R := 0 to Rows - 1 do
        for C := 0 to Cols - 1 do
        begin
          case Neighbours(Grid, R, C) of
            2: Next[R, C] := Grid[R, C];
            3: Next[R, C] := True
          else Next[R, C] := False
          end;
          if Next[R, C] then Inc(Alive)
        end;
      Grid := Next;
      Mix(Alive)
    end
  end;
  WriteLn(Check)
end.
