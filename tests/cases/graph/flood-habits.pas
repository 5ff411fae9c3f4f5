{ A row that looks filled already stops a flood, and it cannot turn round in a row that its pattern leaves blank. }
uses Graph;
var log: Text; driver, mode: Integer;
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
  SetViewPort(0, 0, 19, 13, ClipOn); SetColor(2); Line(0, 6, 18, 6);
  SetFillStyle(SolidFill, 2); FloodFill(5, 3, 1);
  SetViewPort(24, 0, 43, 13, ClipOn); SetColor(1); Line(0, 6, 6, 10);
  SetFillStyle(LineFill, 3); FloodFill(10, 1, 1);
  SetViewPort(48, 0, 67, 13, ClipOn); SetFillStyle(SolidFill, 4); Bar(0, 0, 19, 13); Line(9, 0, 9, 9);
  SetFillStyle(EmptyFill, 0); FloodFill(3, 3, 1);
  Picture(0, 0, 68, 14);
  CloseGraph; Close(log)
end.
