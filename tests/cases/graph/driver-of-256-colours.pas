{ A driver that the program installs, by its number and through its detecting function, which is nested. }
uses Graph;
var log: Text; driver, mode: Integer; image: array[0..199] of Byte;
function Install: Integer;
  function Found: Integer; far; begin Found := 0 end;
begin
  Install := InstallUserDriver('VGA256', @Found)
end;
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
  driver := Install; mode := 0;
  WriteLn(log, driver);
  InitGraph(driver, mode, '');
  WriteLn(log, GraphResult, ' ', GetMaxX, ' ', GetMaxY, ' ', GetMaxColor, ' ', ImageSize(0, 0, 9, 9), ' ', Mem[$40:$49]);
  SetColor(200); SetFillStyle(SolidFill, 100); FillEllipse(8, 4, 8, 4); PutPixel(2, 1, 255);
  WriteLn(log, Mem[$A000:322], ' ', GetPixel(8, 0), ' ', GetPixel(8, 4));
  GetImage(0, 0, 9, 6, image); PutImage(20, 1, image, CopyPut); PutImage(24, 2, image, XORPut);
  Picture(0, 0, 35, 9);
  CloseGraph;
  driver := Detect; InitGraph(driver, mode, ''); WriteLn(log, driver, ' ', mode, ' ', GetMaxColor);
  CloseGraph; Close(log)
end.
