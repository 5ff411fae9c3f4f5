{ Rows on the heap, through the array[0..0] idiom: a picture is blurred, and its histogram levelled. }
{$R-}
program Image;
uses Dice;
const Width = 320; Height = 200;
type PRow = ^TRow; TRow = array[0..0] of Byte; TPicture = array[0..Height - 1] of PRow;
var Front, Back: TPicture; X, Y: Integer; Scale, Pass: LongInt;

procedure Blur(var Source, Target: TPicture);
var X, Y: Integer;
begin
  for Y := 1 to Height - 2 do
    for X := 1 to Width - 2 do
      Target[Y]^[X] := (Source[Y - 1]^[X] + Source[Y + 1]^[X] + Source[Y]^[X - 1] + Source[Y]^[X + 1]) shr 2
end;

procedure Level(var P: TPicture);
var Count: array[Byte] of LongInt; Map: array[Byte] of Byte; X, Y: Integer; Sum: LongInt; Row: PRow;
begin
  FillChar(Count, SizeOf(Count), 0);
  for Y := 0 to Height - 1 do
    for X := 0 to Width - 1 do Inc(Count[P[Y]^[X]]);
  Sum := 0;
  for X := 0 to 255 do begin Inc(Sum, Count[X]); Map[X] := Sum * 255 div (LongInt(Width) * Height) end;
  for Y := 0 to Height - 1 do
  begin
    Row := P[Y];
    for X := 0 to Width - 1 do Row^[X] := Map[Row^[X]]
  end
end;

begin
  ReadLn(Scale);
  for Y := 0 to Height - 1 do
  begin
    GetMem(Front[Y], Width); GetMem(Back[Y], Width);
    for X := 0 to Width - 1 do begin Front[Y]^[X] := Rand(256); Back[Y]^[X] := 0 end
  end;
  for Pass := 1 to Scale do
  begin
    Blur(Front, Back); Blur(Back, Front); Level(Front);
    Y := Rand(Height); X := Rand(Width); Mix(Front[Y]^[X])
  end;
  WriteLn(Check)
end.
