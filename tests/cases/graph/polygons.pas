{ Polygons that cross themselves or have several figures. Colour 0 draws no edge, and EmptyFill no inside. }
uses Graph;
var log: Text; driver, mode: Integer;
const
  Star: array[1..10] of Integer = (10, 0, 16, 16, 0, 6, 20, 6, 4, 16);
  Frame: array[1..18] of Integer = (0, 0, 19, 2, 17, 15, 2, 13, 0, 0, 6, 4, 14, 6, 9, 11, 6, 4);
procedure Picture(x1, y1, x2, y2: Integer);
const Digit: string[16] = '.123456789ABCDEF';
var x, y: Integer;
begin
  GraphDefaults;
  for y := y1 to y2 do begin
    for x := x1 to x2 do Write(log, Digit[GetPixel(x, y) and 15 + 1]);
    WriteLn(log)
  end;
  ClearDevice
end;
begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  driver := VGA; mode := VGAHi;
  InitGraph(driver, mode, 'T:\BGI');
  SetColor(1); SetFillStyle(SolidFill, 2); FillPoly(5, Star);
  SetViewPort(22, 0, 639, 479, ClipOn); FillPoly(9, Frame);
  SetViewPort(44, 0, 639, 479, ClipOn); DrawPoly(9, Frame);
  SetViewPort(66, 0, 639, 479, ClipOn); SetColor(0); FillPoly(5, Star);
  SetColor(3); SetFillStyle(EmptyFill, 2); FillPoly(4, Frame);
  Picture(0, 0, 88, 16);
  CloseGraph; Close(log)
end.
