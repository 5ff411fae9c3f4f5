{ Unit Graph: a plasma by midpoint displacement, which keeps its heights in the screen's pixels. }
program Plasma;
uses {$IFDEF FPC} CThreads, PtcGraph, {$ELSE} Graph, {$ENDIF} Dice;
var Driver, Mode, I: Integer; Scale, Turn: LongInt;

procedure Adjust(XA, YA, X, Y, XB, YB: Integer);
var Spread, Colour: Integer;
begin
  if GetPixel(X, Y) <> 0 then Exit;
  Spread := (XB - XA + YB - YA) div 16 + 1;
  Colour := (GetPixel(XA, YA) + GetPixel(XB, YB)) div 2;
  Colour := Colour + Rand(2 * Spread + 1) - Spread;
  if Colour < 1 then Colour := 1;
  if Colour > 15 then Colour := 15;
  PutPixel(X, Y, Colour)
end;

procedure Subdivide(X1, Y1, X2, Y2: Integer);
var X, Y: Integer;
begin
  if (X2 - X1 < 2) and (Y2 - Y1 < 2) then Exit;
  X := (X1 + X2) div 2; Y := (Y1 + Y2) div 2;
  Adjust(X1, Y1, X, Y1, X2, Y1); Adjust(X2, Y1, X2, Y, X2, Y2);
  Adjust(X1, Y2, X, Y2, X2, Y2); Adjust(X1, Y1, X1, Y, X1, Y2);
  if GetPixel(X, Y) = 0 then
    PutPixel(X, Y, (GetPixel(X1, Y1) + GetPixel(X2, Y1) + GetPixel(X2, Y2) + GetPixel(X1, Y2) + 2) div 4);
  Subdivide(X1, Y1, X, Y); Subdivide(X, Y1, X2, Y); Subdivide(X, Y, X2, Y2); Subdivide(X1, Y, X, Y2)
end;

begin
  ReadLn(Scale);
  Driver := VGA; Mode := VGAHi;
  InitGraph(Driver, Mode, '');
  if GraphResult <> grOk then Halt(1);
  for Turn := 1 to Scale do
  begin
    ClearDevice;
    PutPixel(0, 0, 1 + Rand(15)); PutPixel(639, 0, 1 + Rand(15));
    PutPixel(639, 479, 1 + Rand(15)); PutPixel(0, 479, 1 + Rand(15));
    Subdivide(0, 0, 639, 479);
    for I := 0 to 479 do Mix(GetPixel(I, I))
  end;
  CloseGraph;
  WriteLn('Checksum ', Check)
end.
