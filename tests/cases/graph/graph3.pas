{ Turbo Pascal 3's drawing, and its turtle. }
uses Graph3;
const Stripes: array[0..7] of Byte = (2, 3, 5, 9, 17, 33, 65, 129);
var log: Text; i: Integer; buffer: array[0..99] of Byte;
procedure Picture(right, bottom: Integer);
const Digit: string[4] = '.123';
var x, y: Integer;
begin
  GraphWindow(0, 0, 319, 199);
  for y := 0 to bottom do begin
    for x := 0 to right do Write(log, Digit[GetDotColor(x, y) + 1]);
    WriteLn(log)
  end
end;
procedure Where; begin WriteLn(log, Xcor, ' ', Ycor, ' ', Heading, ' ', TurtleThere) end;
begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  GraphColorMode;
  Draw(0, 0, 8, 2, 1); Draw(8, 6, 0, 4, 2); Draw(12, 0, 10, 8, 3); Circle(22, 7, 7, 1); FillShape(22, 7, 2, 1);
  Pattern(Stripes); FillPattern(32, 1, 50, 12, 3);
  GraphWindow(54, 2, 70, 10); FillScreen(1); Draw(-5, -3, 30, 12, 3); WriteLn(log, GetDotColor(17, 0));
  ColorTable(3, 2, 1, 0); Draw(0, 8, 16, 0, -1); GetPic(buffer, 0, 0, 10, 4);
  GraphWindow(0, 0, 319, 199); PutPic(buffer, 74, 6);
  Picture(86, 14);
  GraphColorMode;
  TurtleWindow(12, 10, 25, 21); PenUp; Back(8); PenDown;
  for i := 1 to 5 do begin Forwd(17); TurnRight(144) end;
  Where;
  TurtleWindow(45, 10, 21, 11); Wrap; SetPenColor(2); SetHeading(70); Forwd(40); Where;
  NoWrap; TurnLeft(430); Forwd(30); ShowTurtle; Where; Home; Where; HideTurtle;
  Picture(60, 20);
  HiRes; Circle(10, 6, 6, 1); Arc(20, 6, 360, 6, 1); Picture(34, 12);
  Close(log)
end.
