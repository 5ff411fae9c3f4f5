{ Unit Graph: business charts of bars, lines, slices and labels. Two libraries need not round slopes and curves alike,
  so the checksum reads only the bars. }
program Charts;
uses {$IFDEF FPC} CThreads, PtcGraph, {$ELSE} Graph, {$ENDIF} Dice;
var Driver, Mode, Month: Integer; Scale, Turn: LongInt; Sales: array[1..12] of Integer;

procedure DrawBars;
var Month, X: Integer; Figure: string[5];
begin
  SetColor(White); Rectangle(20, 20, 620, 230);
  for Month := 1 to 12 do
  begin
    X := Month * 48 - 16;
    SetFillStyle(SolidFill, Month); Bar(X, 229 - Sales[Month], X + 32, 229);
    Str(Sales[Month], Figure); OutTextXY(X + 4, 236, Figure);
    Mix(GetPixel(X + 16, 130))
  end
end;

procedure DrawTrend;
var Month: Integer;
begin
  SetColor(DarkGray); SetLineStyle(DottedLn, 0, NormWidth);
  for Month := 0 to 9 do Line(20, 270 + 20 * Month, 360, 270 + 20 * Month);
  SetColor(Yellow); SetLineStyle(SolidLn, 0, NormWidth);
  MoveTo(30, 460 - Sales[1]);
  for Month := 1 to 12 do
  begin
    LineTo(Month * 29, 460 - Sales[Month]); Circle(Month * 29, 460 - Sales[Month], 3)
  end
end;

procedure DrawPie;
var Quarter, Start, Angle: Integer;
begin
  SetColor(White); Start := 0;
  for Quarter := 1 to 4 do
  begin
    if Quarter = 4 then Angle := 360 else Angle := Start + 30 + Sales[3 * Quarter] div 3;
    SetFillStyle(LineFill + Quarter, 8 + Quarter); PieSlice(500, 365, Start, Angle, 90);
    Start := Angle
  end
end;

begin
  ReadLn(Scale);
  Driver := VGA; Mode := VGAHi;
  InitGraph(Driver, Mode, '');
  if GraphResult <> grOk then Halt(1);
  for Turn := 1 to Scale do
  begin
    for Month := 1 to 12 do Sales[Month] := 10 + Rand(180);
    ClearDevice;
    OutTextXY(260, 5, 'Sales by month');
    DrawBars; DrawTrend; DrawPie
  end;
  CloseGraph;
  WriteLn('Checksum ', Check)
end.
