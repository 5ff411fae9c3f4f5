{ The viewport, and what is drawn in it: lines, fills, curves and images. }

{ The screen and the viewport }

function GetX: Integer; begin GetX := Cursor.X end;
function GetY: Integer; begin GetY := Cursor.Y end;
function GetMaxX: Integer; begin GetMaxX := Current.MaxX end;
function GetMaxY: Integer; begin GetMaxY := Current.MaxY end;
procedure GetViewSettings(var ViewPort: ViewPortType); begin ViewPort := Current.View end;
procedure SetActivePage(Page: Word); begin NeedDriver; Current.Page := Page end;
procedure SetVisualPage(Page: Word); begin NeedDriver; Video($0500 + Lo(Page), 0, 0, 0) end;

procedure SetViewPort(X1, Y1, X2, Y2: Integer; Clip: Boolean);
begin
  if (X1 < 0) or (Y1 < 0) or (X1 > X2) or (Y1 > Y2) or (X2 > Current.MaxX) or (Y2 > Current.MaxY) then
    Status := grError
  else begin
    Current.View.X1 := X1; Current.View.Y1 := Y1;
    Current.View.X2 := X2; Current.View.Y2 := Y2;
    Current.View.Clip := Clip;
    MoveTo(0, 0)
  end
end;

{ The corners are relative to the screen. }
procedure Clear(X1, Y1, X2, Y2: Integer);
var Blank: Settings;
begin
  MoveTo(0, 0);
  Blank := Current;
  FillChar(Blank.View, SizeOf(Blank.View), 0);
  Blank.Fill.Color := 0;
  DrawBar(Blank, X1, Y1, X2, Y2)
end;

procedure ClearDevice; begin Clear(0, 0, Current.MaxX, Current.MaxY) end;
procedure ClearViewPort; begin with Current.View do Clear(X1, Y1, X2, Y2) end;

{ Pixels and lines }

procedure PutPixel(X, Y: Integer; Pixel: Word);
begin
  if IsDrawing then DrawPixel(Current, X, Y, Pixel) else NotInitialized
end;

function GetPixel(X, Y: Integer): Word;
begin
  if not IsDrawing then NotInitialized;
  GetPixel := ReadPixel(Current, X, Y)
end;

procedure Line(X1, Y1, X2, Y2: Integer);
begin
  if IsDrawing then DrawLine(Current, X1, Y1, X2, Y2) else NotInitialized
end;

procedure MoveTo(X, Y: Integer); begin NeedDriver; Cursor.X := X; Cursor.Y := Y end;
procedure MoveRel(Dx, Dy: Integer); begin MoveTo(Cursor.X + Dx, Cursor.Y + Dy) end;
procedure LineTo(X, Y: Integer); begin Line(X, Y, Cursor.X, Cursor.Y); MoveTo(X, Y) end;
procedure LineRel(Dx, Dy: Integer); begin LineTo(Cursor.X + Dx, Cursor.Y + Dy) end;
procedure SetWriteMode(WriteMode: Integer); begin NeedDriver; Current.WriteMode := Lo(WriteMode) end;
procedure GetLineSettings(var LineInfo: LineSettingsType); begin LineInfo := Current.Pen end;

procedure SetLineStyle(LineStyle, Pattern, Thickness: Word);
const Bits: array[SolidLn..DashedLn] of Word = ($FFFF, $CCCC, $FC78, $F8F8);
begin
  if (LineStyle > UserBitLn) or (Thickness > ThickWidth) then
    Status := grError
  else begin
    NeedDriver;
    Current.Pen.LineStyle := LineStyle;
    Current.Pen.Pattern := Pattern;
    Current.Pen.Thickness := Thickness;
    if LineStyle = UserBitLn then Current.LineBits := Pattern else Current.LineBits := Bits[LineStyle]
  end
end;

procedure Rectangle(X1, Y1, X2, Y2: Integer);
begin
  Line(X1, Y1, X2, Y1);
  Line(X2, Y1, X2, Y2);
  Line(X2, Y2, X1, Y2);
  Line(X1, Y2, X1, Y1)
end;

procedure DrawPoly(NumPoints: Word; var PolyPoints);
begin
  NeedDriver;
  DrawPolygon(Current, NumPoints, PolyPoints, False)
end;

{ Fills }

procedure SetFillStyle(Pattern, Color: Word);
const
  Patterns: array[EmptyFill..CloseDotFill] of FillPatternType = (
    ($00, $00, $00, $00, $00, $00, $00, $00), ($FF, $FF, $FF, $FF, $FF, $FF, $FF, $FF),
    ($FF, $FF, $00, $00, $FF, $FF, $00, $00), ($01, $02, $04, $08, $10, $20, $40, $80),
    ($E0, $C1, $83, $07, $0E, $1C, $38, $70), ($F0, $78, $3C, $1E, $0F, $87, $C3, $E1),
    ($A5, $D2, $69, $B4, $5A, $2D, $96, $4B), ($FF, $88, $88, $88, $FF, $88, $88, $88),
    ($81, $42, $24, $18, $18, $24, $42, $81), ($CC, $33, $CC, $33, $CC, $33, $CC, $33),
    ($80, $00, $08, $00, $80, $00, $08, $00), ($88, $00, $22, $00, $88, $00, $22, $00));
begin
  if Pattern > CloseDotFill then
    Status := grError
  else begin
    NeedDriver;
    Current.Fill.Pattern := Pattern;
    Current.Fill.Color := Color;
    Current.FillRows := Patterns[Pattern]
  end
end;

procedure SetFillPattern(Pattern: FillPatternType; Color: Word);
begin
  if Color > GetMaxColor then
    Status := grError
  else begin
    UserPattern := Pattern;
    Current.Fill.Pattern := UserFill;
    Current.Fill.Color := Color;
    Current.FillRows := Pattern
  end
end;

procedure GetFillSettings(var FillInfo: FillSettingsType); begin FillInfo := Current.Fill end;
procedure GetFillPattern(var FillPattern: FillPatternType); begin FillPattern := UserPattern end;
procedure Bar(X1, Y1, X2, Y2: Integer); begin NeedDriver; DrawBar(Current, X1, Y1, X2, Y2) end;
procedure FloodFill(X, Y: Integer; Border: Word); begin NeedDriver; Flood(Current, X, Y, Border) end;

procedure FillPoly(NumPoints: Word; var PolyPoints);
begin
  NeedDriver;
  DrawPolygon(Current, NumPoints, PolyPoints, True)
end;

{ Puts two places in order of their distance after an origin. }
procedure Order(var Lesser, Greater: Integer; Origin: Integer);
var Other: Integer;
begin
  if Word(Lesser - Origin) <= Word(Greater - Origin) then Exit;
  Other := Lesser;
  Lesser := Greater;
  Greater := Other
end;

procedure Bar3D(X1, Y1, X2, Y2: Integer; Depth: Word; Top: Boolean);
var Rise: Integer;
begin
  Order(X1, X2, Low(Integer));
  Order(Y1, Y2, Low(Integer));
  Bar(X1 + 1, Y1 + 1, X2 - 1, Y2 - 1);
  { For the edges, TP7 takes a negative number for a large one. }
  Order(X1, X2, 0);
  Order(Y1, Y2, 0);
  Line(X1, Y2, X1, Y1);
  Line(X1, Y1, X2, Y1);
  Line(X2, Y1, X2, Y2);
  Line(X2, Y2, X1, Y2);
  if Depth = 0 then Exit;
  Rise := Word(Depth * 3) shr 2;
  Line(X2, Y2, X2 + Depth, Y2 - Rise);
  Line(X2 + Depth, Y2 - Rise, X2 + Depth, Y1 - Rise);
  if not Top then Exit;
  Line(X2 + Depth, Y1 - Rise, X1 + Depth, Y1 - Rise);
  Line(X1 + Depth, Y1 - Rise, X1, Y1);
  Line(X2, Y1, X2 + Depth, Y1 - Rise)
end;

{ Curves }

procedure GetAspectRatio(var Xasp, Yasp: Word); begin Xasp := AspectX; Yasp := AspectY end;
procedure SetAspectRatio(Xasp, Yasp: Word); begin AspectX := Xasp; AspectY := Yasp end;
procedure GetArcCoords(var ArcCoords: ArcCoordsType); begin ArcCoords := Current.Ends end;
procedure SetCentre(X, Y: Integer); begin NeedDriver; Current.Ends.X := X; Current.Ends.Y := Y end;

{ The vertical radius of a circle. The product may need all 32 bits, so it is halved for the division. }
function Upright(Radius: Word): Word;
var Product, Half: LongInt;
begin
  NeedDriver;
  Product := LongInt(Radius) * AspectX;
  Half := Product shr 1;
  Upright := Half div AspectY * 2 + (Half mod AspectY * 2 + Product and 1) div AspectY
end;

procedure Ellipse(X, Y: Integer; StAngle, EndAngle, XRadius, YRadius: Word);
begin
  SetCentre(X, Y);
  DrawArc(Current, StAngle, EndAngle, XRadius, YRadius)
end;

procedure FillEllipse(X, Y: Integer; XRadius, YRadius: Word);
begin
  SetCentre(X, Y);
  DrawEllipse(Current, XRadius, YRadius)
end;

procedure Sector(X, Y: Integer; StAngle, EndAngle, XRadius, YRadius: Word);
begin
  SetCentre(X, Y);
  DrawSector(Current, StAngle, EndAngle, XRadius, YRadius)
end;

procedure Arc(X, Y: Integer; StAngle, EndAngle, Radius: Word);
begin
  Ellipse(X, Y, StAngle, EndAngle, Radius, Upright(Radius))
end;

procedure PieSlice(X, Y: Integer; StAngle, EndAngle, Radius: Word);
begin
  Sector(X, Y, StAngle, EndAngle, Radius, Upright(Radius))
end;

procedure Circle(X, Y: Integer; Radius: Word); begin Arc(X, Y, 0, 360, Radius) end;

{ Images }

function ImageSize(X1, Y1, X2, Y2: Integer): Word;
var Size: LongInt; Shades: Word;
begin
  NeedDriver;
  Size := 0;
  Shades := Current.MaxColor;
  while Shades > 0 do begin
    Inc(Size, (Abs(LongInt(X2) - X1) div 8 + 1) * (Abs(LongInt(Y2) - Y1) + 1));
    Shades := Shades shr 1
  end;
  if (Size < 0) or (Size + 6 > 65535) then ImageSize := 0 else ImageSize := Size + 6
end;

procedure GetImage(X1, Y1, X2, Y2: Integer; var BitMap);
var Corners: array[0..3] of Integer;
begin
  NeedDriver;
  Corners[0] := X1; Corners[1] := Y1;
  Corners[2] := X2; Corners[3] := Y2;
  ReadImage(Current, Corners, BitMap)
end;

procedure PutImage(X, Y: Integer; var BitMap; BitBlt: Word);
begin
  if IsDrawing then DrawImage(Current, X, Y, BitMap, BitBlt) else NotInitialized
end;
