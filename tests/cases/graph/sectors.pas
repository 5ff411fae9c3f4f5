{ Sectors: the angles are put in order, and each quarter is filled by itself. }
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
  SetColor(1); SetFillStyle(SolidFill, 2);
  PieSlice(9, 9, 10, 100, 9); PieSlice(29, 9, 300, 380, 8); PieSlice(49, 9, 0, 360, 6);
  Sector(69, 9, 200, 250, 12, 8); PieSlice(75, 9, 20, 20, 8);
  SetFillStyle(EmptyFill, 2); Sector(88, 9, 0, 180, 7, 4);
  Picture(0, 0, 95, 18);
  CloseGraph; Close(log)
end.
