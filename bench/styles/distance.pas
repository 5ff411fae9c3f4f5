{ Tables over strings: edit distance, the longest common subsequence and a knapsack. }
program Distance;
uses Dice;
var Table: array[0..100, 0..100] of Integer; Best: array[0..2000] of Integer; S, T: string;
  Scale, Pass: LongInt; Turn: Integer;

function Min(A, B: Integer): Integer;
begin if A < B then Min := A else Min := B end;

function Max(A, B: Integer): Integer;
begin if A > B then Max := A else Max := B end;

function Phrase(Size: Integer): string;
var Text: string;
begin
  Text := '';
  while Length(Text) < Size do Text := Text + Chr(Ord('a') + Rand(4));
  Phrase := Text
end;

function Edits(A, B: string): Integer;
var I, J: Integer;
begin
  for I := 0 to Length(A) do Table[I, 0] := I;
  for J := 0 to Length(B) do Table[0, J] := J;
  for I := 1 to Length(A) do
    for J := 1 to Length(B) do
      Table[I, J] := Min(Min(Table[I - 1, J], Table[I, J - 1]) + 1, Table[I - 1, J - 1] + Ord(A[I] <> B[J]));
  Edits := Table[Length(A), Length(B)]
end;

function Common(const A, B: string): Integer;
var I, J: Integer;
begin
  FillChar(Table, SizeOf(Table), 0);
  for I := 1 to Length(A) do
    for J := 1 to Length(B) do
      if A[I] = B[J] then Table[I, J] := Table[I - 1, J - 1] + 1
      else Table[I, J] := Max(Table[I - 1, J], Table[I, J - 1]);
  Common := Table[Length(A), Length(B)]
end;

function Knapsack: Integer;
var Item, Room, Weight, Worth: Integer;
begin
  for Room := 0 to 2000 do Best[Room] := 0;
  for Item := 1 to 40 do
  begin
    Weight := 20 + Rand(200); Worth := Rand(500);
    for Room := 2000 downto Weight do
      if Best[Room - Weight] + Worth > Best[Room] then Best[Room] := Best[Room - Weight] + Worth
  end;
  Knapsack := Best[2000]
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    for Turn := 1 to 8 do
    begin
      S := Phrase(60 + Rand(40)); T := Phrase(60 + Rand(40));
      Mix(Edits(S, T)); Mix(Common(S, T))
    end;
    Mix(Knapsack)
  end;
  WriteLn(Check)
end.
