{ Ellipses that are flat, tall or have no radius, parts of them, and the aspect ratio. }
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
  SetColor(1); Ellipse(21, 3, 0, 360, 20, 2); Ellipse(45, 8, 0, 360, 1, 8); Ellipse(50, 1, 0, 360, 0, 0);
  SetColor(2); Ellipse(12, 16, 30, 200, 11, 9); Arc(32, 12, 300, 60, 5); Arc(50, 12, 62, 63, 9);
  SetColor(3); SetFillStyle(HatchFill, 4); FillEllipse(66, 8, 9, 7);
  SetAspectRatio(1, 2); Circle(86, 8, 8);
  Picture(0, 0, 95, 17);
  CloseGraph; Close(log)
end.
