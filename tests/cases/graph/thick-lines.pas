{ Thick lines are three thin ones, and thick arcs are solid and spoil a pattern of the user. }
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
  SetLineStyle(SolidLn, 0, ThickWidth); SetColor(1);
  Line(1, 2, 14, 6); Line(3, 8, 6, 18); Line(10, 10, 17, 17); Rectangle(20, 2, 30, 10);
  SetLineStyle(DashedLn, 0, ThickWidth); SetColor(2); Circle(42, 9, 7); Line(20, 15, 36, 18);
  SetWriteMode(XORPut); SetColor(3); Arc(60, 12, 0, 180, 8);
  SetLineStyle(UserBitLn, $0F0F, ThickWidth); Line(72, 1, 95, 1); Arc(80, 14, 0, 90, 6); Line(72, 17, 95, 17);
  Picture(0, 0, 95, 19);
  CloseGraph; Close(log)
end.
