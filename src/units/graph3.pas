{ Turbo Pascal 3's graphics and its turtle, in the CGA's modes. The pixels are plain bytes at $B800. }
{$S-,R-,Q-,I-,B-}
unit Graph3;

interface

uses Crt;

const
  North = 0; East = 90; South = 180; West = 270;

procedure GraphMode;
procedure GraphColorMode;
procedure HiRes;
procedure HiResColor(Color: Integer);
procedure Palette(N: Integer);
procedure GraphBackground(Color: Integer);
procedure GraphWindow(X1, Y1, X2, Y2: Integer);
procedure Plot(X, Y, Color: Integer);
procedure Draw(X1, Y1, X2, Y2, Color: Integer);
procedure ColorTable(C1, C2, C3, C4: Integer);
procedure Arc(X, Y, Angle, Radius, Color: Integer);
procedure Circle(X, Y, Radius, Color: Integer);
procedure GetPic(var Buffer; X1, Y1, X2, Y2: Integer);
procedure PutPic(var Buffer; X, Y: Integer);
function GetDotColor(X, Y: Integer): Integer;
procedure FillScreen(Color: Integer);
procedure FillShape(X, Y, FillCol, BorderCol: Integer);
procedure FillPattern(X1, Y1, X2, Y2, Color: Integer);
procedure Pattern(var P);

procedure Back(Dist: Integer);
procedure ClearScreen;
procedure Forwd(Dist: Integer);
function Heading: Integer;
procedure HideTurtle;
procedure Home;
procedure NoWrap;
procedure PenDown;
procedure PenUp;
procedure SetHeading(Angle: Integer);
procedure SetPenColor(Color: Integer);
procedure SetPosition(X, Y: Integer);
procedure ShowTurtle;
procedure TurnLeft(Angle: Integer);
procedure TurnRight(Angle: Integer);
procedure TurtleDelay(Delay: Integer);
function TurtleThere: Boolean;
procedure TurtleWindow(X, Y, W, H: Integer);
procedure Wrap;
function Xcor: Integer;
function Ycor: Integer;

implementation

type
  Registers = record AX, BX, CX, DX, BP, SI, DI, DS, ES, Flags: Word end;
  { Its rows go from the bottom up. }
  Picture = record Bits, Width, Height: Integer; Rows: array[0..65000] of Byte end;

const
  Inverse = Low(Integer); { the colour of the turtle itself, which a second drawing removes }
  Whole = 65536; { the turtle's place is in these parts of a pixel }
  ScreenHeight = 200;

var
  Mode, Bits, Highest: Integer;
  Left, Top, Width, Height: Integer; { the window; points are relative to it }
  Table: array[0..3] of Integer;
  Rows: array[0..7] of Byte;
  Turtle: record
    X, Y: LongInt;
    Angle, Color, Pause: Integer;
    IsShown, Draws, Wraps: Boolean
  end;

procedure Interrupt(Number: Byte; var Regs: Registers); builtin interrupt;

function Least(A, B: Integer): Integer; begin if A < B then Least := A else Least := B end;
function Most(A, B: Integer): Integer; begin if A > B then Most := A else Most := B end;
function Modulo(A, B: LongInt): LongInt; begin Modulo := (A mod B + B) mod B end;

{ Pixels }

function Inside(X, Y: Integer): Boolean; begin Inside := (Word(X) < Width) and (Word(Y) < Height) end;
function OffsetOf(X, Y: Integer): Word; begin OffsetOf := Y and 1 * $2000 + Y shr 1 * 80 + X * Bits shr 3 end;
function ShiftOf(X: Integer): Integer; begin ShiftOf := 8 - Bits - X * Bits and 7 end;

function GetDotColor(X, Y: Integer): Integer;
begin
  GetDotColor := -1;
  if Inside(X, Y) then GetDotColor := Mem[SegB800:OffsetOf(Left + X, Top + Y)] shr ShiftOf(Left + X) and Highest
end;

{ Any number that is not a colour asks for ColorTable's replacement for the one that is there. }
procedure Plot(X, Y, Color: Integer);
var Old: Integer; Offset: Word;
begin
  Old := GetDotColor(X, Y);
  if Old < 0 then Exit;
  if Color = Inverse then Color := not Old else if Word(Color) > Highest then Color := Table[Old];
  Offset := OffsetOf(Left + X, Top + Y);
  Mem[SegB800:Offset] := Mem[SegB800:Offset] xor (Old xor Color) and Highest shl ShiftOf(Left + X)
end;

procedure ColorTable(C1, C2, C3, C4: Integer);
begin
  Table[0] := C1; Table[1] := C2; Table[2] := C3; Table[3] := C4
end;

{ Lines and curves }

procedure Trace(X1, Y1, X2, Y2, Color: Integer; Wraps: Boolean);
var Across, Down, Major, Error, Step: LongInt; XStep, YStep: Integer; Turns: Boolean;
begin
  Across := Abs(LongInt(X2) - X1);
  Down := Abs(LongInt(Y2) - Y1);
  XStep := 2 * Ord(X2 > X1) - 1;
  YStep := 2 * Ord(Y2 > Y1) - 1;
  if Across > Down then Major := Across else Major := Down;
  Error := -Major;
  for Step := 0 to Major do begin
    if Wraps then Plot(Modulo(X1, Width), Modulo(Y1, Height), Color) else Plot(X1, Y1, Color);
    Inc(Error, 2 * (Across + Down - Major));
    Turns := Error > 0;
    if Turns then Dec(Error, 2 * Major);
    if Turns or (Across > Down) then Inc(X1, XStep);
    if Turns or (Across <= Down) then Inc(Y1, YStep)
  end
end;

procedure Draw(X1, Y1, X2, Y2, Color: Integer); begin Trace(X1, Y1, X2, Y2, Color, False) end;

{ The part of a circle that starts at its left and goes clockwise, or that part's mirror image if Side is -1.
  Slack is how many quarters of a pixel it may lie outside the true one: an arc is fuller than a circle. }
procedure Curve(X, Y, Radius, Angle, Side, Slack, Color: Integer);
var Short, Long: Integer;

  { A point of the first quarter, as far above the centre and to the left of it, is turned into each quarter. }
  procedure Turn(Above, Before: Integer);
  var Degrees: Real; Quarter, Other: Integer;
  begin
    if Before = 0 then Exit;
    Degrees := ArcTan(Above / Before) * 180 / Pi;
    for Quarter := 0 to 3 do begin
      if (Angle >= 360) or (90 * Quarter + Degrees <= Angle + 0.01) then Plot(X - Side * Before, Y - Above, Color);
      Other := Above;
      Above := Before;
      Before := -Other
    end
  end;

begin
  Short := 0;
  Long := Radius;
  while Short <= Long do begin
    Turn(Short, Long);
    if Short < Long then Turn(Long, Short);
    Inc(Short);
    if 2 * (Sqr(LongInt(Short)) + Sqr(LongInt(Long)) - Sqr(LongInt(Radius))) >= LongInt(Slack) * Long then Dec(Long)
  end
end;

procedure Circle(X, Y, Radius, Color: Integer); begin Curve(X, Y, Radius + Ord(Radius = 0), 360, 1, 1, Color) end;

procedure Arc(X, Y, Angle, Radius, Color: Integer);
var Side: Integer;
begin
  if Angle = 0 then Exit;
  Side := 1 - 2 * Ord((Angle < 0) <> (Radius < 0));
  Curve(X + Side * Abs(Radius), Y, Abs(Radius), (Abs(Angle) - 1) mod 360 + 1, Side, 3, Color)
end;

{ Fills }

procedure Pattern(var P); begin Move(P, Rows, SizeOf(Rows)) end;

procedure FillScreen(Color: Integer);
var Y: Integer;
begin
  for Y := 0 to Height - 1 do Draw(0, Y, Width - 1, Y, Color)
end;

{ The pattern's last row and first bit lie in the bottom left corner. }
procedure FillPattern(X1, Y1, X2, Y2, Color: Integer);
var X, Y: Integer;
begin
  for Y := Most(Least(Y1, Y2), 0) to Least(Most(Y1, Y2), Height) do
    for X := Most(Least(X1, X2), 0) to Least(Most(X1, X2), Width) do
      if Odd(Rows[7 - (Most(Y1, Y2) - Y) and 7] shr (7 - (X - Least(X1, X2)) and 7)) then Plot(X, Y, Color)
end;

{ A run is filled as it is found, so that it is pending only once. A row that has the colour already stops the flood. }
procedure FillShape(X, Y, FillCol, BorderCol: Integer);
var
  Pending: array[1..640] of record First, Last: Integer; Row: Byte end;
  Count, Last, Row, Side, From: Integer;

  function IsOpen(X, Y: Integer): Boolean;
  begin
    IsOpen := Inside(X, Y) and (GetDotColor(X, Y) <> BorderCol)
  end;

  procedure FillRun(X, Y: Integer);
  begin
    if Count < High(Pending) then Inc(Count);
    with Pending[Count] do begin
      Row := Y;
      First := X;
      Last := X;
      while IsOpen(First - 1, Y) do Dec(First);
      while IsOpen(Last + 1, Y) do Inc(Last);
      Draw(First, Y, Last, Y, FillCol)
    end
  end;

begin
  if (FillCol < 0) or not IsOpen(X, Y) then Exit;
  FillCol := FillCol and Highest;
  Count := 0;
  FillRun(X, Y);
  while Count > 0 do begin
    From := Pending[Count].First;
    Last := Pending[Count].Last;
    Row := Pending[Count].Row;
    Dec(Count);
    for Side := 0 to 1 do
      for X := From to Last do begin
        Y := Row - 1 + 2 * Side;
        if IsOpen(X, Y) and (GetDotColor(X, Y) <> FillCol) then FillRun(X, Y)
      end
  end
end;

{ Pictures }

function PlaceIn(const Image: Picture; X, Row: Integer): Word;
begin
  PlaceIn := Row * ((Image.Width * Image.Bits + 7) shr 3) + X * Image.Bits shr 3
end;

procedure GetPic(var Buffer; X1, Y1, X2, Y2: Integer);
var Image: Picture absolute Buffer; X, Row: Integer;
begin
  Image.Bits := Bits;
  Image.Width := Abs(X2 - X1) + 1;
  Image.Height := Abs(Y2 - Y1) + 1;
  FillChar(Image.Rows, PlaceIn(Image, 0, Image.Height), 0);
  for Row := 0 to Image.Height - 1 do
    for X := 0 to Image.Width - 1 do
      Inc(Image.Rows[PlaceIn(Image, X, Row)],
          Most(GetDotColor(Least(X1, X2) + X, Most(Y1, Y2) - Row), 0) shl ShiftOf(X))
end;

procedure PutPic(var Buffer; X, Y: Integer);
var Image: Picture absolute Buffer; Column, Row: Integer;
begin
  if Image.Bits <> Bits then Exit;
  for Row := 0 to Image.Height - 1 do
    for Column := 0 to Image.Width - 1 do
      Plot(X + Column, Y - Row,
           Table[Image.Rows[PlaceIn(Image, Column, Row)] shr ShiftOf(Column) and Highest] and Highest)
end;

{ The turtle. Its place is relative to the middle of the window, with y upwards. }

function Sine(Angle: Integer): LongInt; begin Sine := Round(Sin(Angle * Pi / 180) * Whole) end;
function Nearest(Place: LongInt): Integer; begin Nearest := Integer((Place + Whole div 2) shr 16) end;
function Xcor: Integer; begin Xcor := Nearest(Turtle.X) end;
function Ycor: Integer; begin Ycor := Nearest(Turtle.Y) end;
function Heading: Integer; begin Heading := Turtle.Angle end;
function TurtleX: Integer; begin TurtleX := (Width - 1) div 2 + Xcor end;
function TurtleY: Integer; begin TurtleY := (Height - 1) div 2 - Ycor end;
function TurtleThere: Boolean; begin TurtleThere := Turtle.IsShown end;

{ Draws the turtle as a triangle, or removes it. }
procedure Flip;
var Corner: Integer; X, Y: array[0..2] of Integer;
begin
  if not TurtleThere then Exit;
  for Corner := 0 to 2 do begin
    X[Corner] := TurtleX + Nearest(Sine(Heading + 140 * (Corner - 1)) * 6 * (3 - Bits));
    Y[Corner] := TurtleY - Nearest(Sine(Heading + 140 * (Corner - 1) + 90) * 6)
  end;
  for Corner := 0 to 2 do begin
    Trace(X[Corner], Y[Corner], X[(Corner + 1) mod 3], Y[(Corner + 1) mod 3], Inverse, False);
    Plot(X[Corner], Y[Corner], Inverse)
  end
end;

{ Every move starts with Flip, and ends with this. }
procedure Settle(Wraps: Boolean);
begin
  if Wraps then begin
    Inc(Turtle.X, (Modulo(TurtleX, Width) - TurtleX) * Whole);
    Dec(Turtle.Y, (Modulo(TurtleY, Height) - TurtleY) * Whole)
  end;
  Flip;
  if Turtle.Pause > 0 then Delay(Turtle.Pause)
end;

procedure Forwd(Dist: Integer);
var FromX, FromY: Integer;
begin
  Flip;
  FromX := TurtleX;
  FromY := TurtleY;
  Inc(Turtle.X, Dist * Sine(Heading));
  Inc(Turtle.Y, Dist * Sine(Heading + 90));
  with Turtle do if Draws then Trace(FromX, FromY, TurtleX, TurtleY, Color, Wraps);
  Settle(Turtle.Wraps)
end;

procedure SetPosition(X, Y: Integer);
begin
  Flip;
  Turtle.X := X * Whole;
  Turtle.Y := Y * Whole;
  Settle(True)
end;

procedure SetHeading(Angle: Integer);
begin
  Flip;
  Turtle.Angle := Modulo(Angle, 360);
  Settle(False)
end;

procedure Back(Dist: Integer); begin Forwd(-Dist) end;
procedure TurnLeft(Angle: Integer); begin SetHeading(Heading - Angle mod 360) end;
procedure TurnRight(Angle: Integer); begin SetHeading(Heading + Angle mod 360) end;
procedure Home; begin SetPosition(0, 0); SetHeading(North) end;
procedure ClearScreen; begin FillScreen(0); Flip; Home end;
procedure ShowTurtle; begin Flip; Turtle.IsShown := True; Flip end;
procedure HideTurtle; begin Flip; Turtle.IsShown := False end;
procedure Wrap; begin Flip; Turtle.Wraps := True; Settle(True) end;
procedure NoWrap; begin Turtle.Wraps := False end;
procedure PenDown; begin Turtle.Draws := True end;
procedure PenUp; begin Turtle.Draws := False end;
procedure SetPenColor(Color: Integer); begin Turtle.Color := Color end;
procedure TurtleDelay(Delay: Integer); begin Turtle.Pause := Delay end;

{ Windows and modes }

procedure GraphWindow(X1, Y1, X2, Y2: Integer);
begin
  X1 := Most(X1, 0); X2 := Least(X2, 640 div Bits - 1);
  Y1 := Most(Y1, 0); Y2 := Least(Y2, ScreenHeight - 1);
  if (X1 > X2) or (Y1 > Y2) then Exit;
  Flip;
  Left := X1; Width := X2 - X1 + 1;
  Top := Y1; Height := Y2 - Y1 + 1;
  Flip;
  Home
end;

procedure TurtleWindow(X, Y, W, H: Integer);
begin
  GraphWindow(X - (W - 1) div 2, Y - (H - 1) div 2, X + W div 2, Y + H div 2)
end;

{ The BIOS keeps a copy of the CGA's colour register. }
procedure SetColorBits(Mask, Value: Byte);
begin
  Value := Mem[Seg0040:$66] and not Mask or Value and Mask;
  Mem[Seg0040:$66] := Value;
  Port[$3D9] := Value
end;

procedure GraphBackground(Color: Integer); begin SetColorBits($0F, Color) end;
procedure HiResColor(Color: Integer); begin SetColorBits($0F, Color) end;

procedure Palette(N: Integer);
begin
  if Mode = 4 then SetColorBits($30, N and 1 * $20 + N and 2 * 8) else SetColorBits($30, N and 1 * $10)
end;

procedure Prepare(NewMode: Integer);
begin
  Mode := NewMode;
  Bits := 2 - Ord(Mode = 6);
  Highest := 2 * Bits - 1;
  ColorTable(0, 1, 2, 3);
  FillChar(Rows, SizeOf(Rows), $FF);
  FillChar(Turtle, SizeOf(Turtle), 0);
  Turtle.Color := Highest;
  Turtle.Draws := True;
  GraphWindow(0, 0, MaxInt, MaxInt)
end;

procedure Enter(NewMode: Integer);
var Regs: Registers;
begin
  FillChar(Regs, SizeOf(Regs), 0);
  Regs.AX := NewMode;
  Interrupt($10, Regs);
  DirectVideo := False;
  Prepare(NewMode);
  SetColorBits($FF, White * Ord(Mode = 6))
end;

procedure GraphColorMode; begin Enter(4) end;
procedure GraphMode; begin Enter(5) end;
procedure HiRes; begin Enter(6) end;

begin
  Prepare(4)
end.
