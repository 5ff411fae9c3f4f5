{ Small sets and backtracking: a sudoku solver. }
program Sudoku;
uses Dice;
type TDigits = set of 1..9;
const Puzzle: string[81] = '000000907000420180000705026100904000050000040000507009920108000034059000507000000';
var Cell: array[0..8, 0..8] of Byte; InRow, InColumn, InBox: array[0..8] of TDigits;
  Scale, Pass, Tries: LongInt; R, C: Integer;

procedure Put(R, C, D: Integer);
begin
  Cell[R, C] := D;
  InRow[R] := InRow[R] + [D]; InColumn[C] := InColumn[C] + [D];
  Include(InBox[R div 3 * 3 + C div 3], D)
end;

function Solve(At: Integer): Boolean;
var R, C, D: Integer; Taken: TDigits;
begin
  Solve := True;
  if At = 81 then Exit;
  R := At div 9; C := At mod 9;
  if Cell[R, C] <> 0 then begin Solve := Solve(At + 1); Exit end;
  Taken := InRow[R] + InColumn[C] + InBox[R div 3 * 3 + C div 3];
  for D := 1 to 9 do
    if not (D in Taken) then
    begin
      Inc(Tries);
      Put(R, C, D);
      if Solve(At + 1) then Exit;
      Cell[R, C] := 0;
      InRow[R] := InRow[R] - [D]; InColumn[C] := InColumn[C] - [D];
      Exclude(InBox[R div 3 * 3 + C div 3], D)
    end;
  Solve := False
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    FillChar(Cell, SizeOf(Cell), 0);
    for R := 0 to 8 do begin InRow[R] := []; InColumn[R] := []; InBox[R] := [] end;
    for R := 0 to 8 do
      for C := 0 to 8 do
        if Puzzle[R * 9 + C + 1] <> '0' then Put(R, C, Ord(Puzzle[R * 9 + C + 1]) - 48);
    Tries := 0;
    if Solve(0) then Mix(Tries + Cell[0, 0])
  end;
  WriteLn(Check)
end.
