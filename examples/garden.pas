{ A picture in unit Graph: a fractal tree, a chart, fill patterns and stroke fonts. A key ends it. }
program Garden;

uses Crt, Graph;

const
  Ground = 400;

procedure Sky;
var Band: Integer;
begin
  { Colours 1, 3, 5 and 9 become shades of the evening. }
  SetRGBPalette(EGABlue, 2, 4, 18);
  SetRGBPalette(EGACyan, 7, 9, 28);
  SetRGBPalette(EGAMagenta, 18, 13, 34);
  SetRGBPalette(EGALightBlue, 38, 20, 34);
  for Band := 0 to 3 do begin
    if Band < 3 then SetFillStyle(SolidFill, 1 + 2 * Band) else SetFillStyle(SolidFill, LightBlue);
    Bar(0, Band * 100, GetMaxX, Band * 100 + 99)
  end;
  for Band := 1 to 150 do PutPixel(Random(640), Random(250), White);
  SetColor(Yellow);
  SetFillStyle(SolidFill, Yellow);
  FillEllipse(570, 70, 34, 34);
  SetFillStyle(InterleaveFill, Green);
  Bar(0, Ground, GetMaxX, GetMaxY)
end;

procedure Branch(X, Y, Angle, Size: Real; Depth: Integer);
var TipX, TipY: Real;
begin
  TipX := X + Size * Cos(Angle);
  TipY := Y - Size * Sin(Angle);
  if Depth > 6 then SetLineStyle(SolidLn, 0, ThickWidth) else SetLineStyle(SolidLn, 0, NormWidth);
  if Depth > 3 then SetColor(Brown) else if Depth > 1 then SetColor(Green) else SetColor(LightGreen);
  Line(Round(X), Round(Y), Round(TipX), Round(TipY));
  if Depth = 0 then Exit;
  Branch(TipX, TipY, Angle + 0.25 + Random * 0.25, Size * 0.75, Depth - 1);
  Branch(TipX, TipY, Angle - 0.25 - Random * 0.25, Size * 0.75, Depth - 1)
end;

procedure Charts;
const Ends: array[0..4] of Word = (0, 70, 160, 280, 360);
var I: Integer;
begin
  SetColor(White);
  for I := 0 to 3 do begin
    SetFillStyle(SolidFill, LightGreen + I);
    PieSlice(440, 220, Ends[I], Ends[I + 1], 56)
  end;
  for I := 0 to 4 do begin
    SetFillStyle(SlashFill + I, LightGreen + I);
    Bar3D(400 + I * 44, 420 - Sqr(I + 3) * 3, 426 + I * 44, 430, 12, TopOn)
  end
end;

procedure Titles;
begin
  SetColor(White);
  SetTextStyle(TriplexFont, HorizDir, 6);
  OutTextXY(24, 6, 'Megapascal');
  SetColor(Yellow);
  SetTextStyle(GothicFont, HorizDir, 4);
  OutTextXY(330, 70, 'uses Graph;')
end;

var Driver, Mode: Integer;

begin
  Driver := Detect;
  InitGraph(Driver, Mode, 'C:\TP\BGI');
  if GraphResult <> grOk then Halt(1);
  Sky;
  Branch(190, 440, Pi / 2, 88, 10);
  Charts;
  Titles;
  ReadKey;
  CloseGraph
end.
