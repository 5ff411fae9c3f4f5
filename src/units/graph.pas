{ Borland's Graphics Interface, with its drivers and fonts built in. This unit keeps the settings, and talks to the BIOS
  about modes and palettes. The drawing is in src/graph. }
{$S-,R-,Q-,I-,V-,B-,X+}
unit Graph;

interface

const
  grOk = 0; grNoInitGraph = -1; grNotDetected = -2; grFileNotFound = -3; grInvalidDriver = -4; grNoLoadMem = -5;
  grNoScanMem = -6; grNoFloodMem = -7; grFontNotFound = -8; grNoFontMem = -9; grInvalidMode = -10; grError = -11;
  grIOerror = -12; grInvalidFont = -13; grInvalidFontNum = -14; grInvalidVersion = -18;

  CurrentDriver = -128; Detect = 0; CGA = 1; MCGA = 2; EGA = 3; EGA64 = 4; EGAMono = 5; IBM8514 = 6; HercMono = 7;
  ATT400 = 8; VGA = 9; PC3270 = 10;

  CGAC0 = 0; CGAC1 = 1; CGAC2 = 2; CGAC3 = 3; CGAHi = 4;
  MCGAC0 = 0; MCGAC1 = 1; MCGAC2 = 2; MCGAC3 = 3; MCGAMed = 4; MCGAHi = 5;
  EGALo = 0; EGAHi = 1; EGA64Lo = 0; EGA64Hi = 1; EGAMonoHi = 3; HercMonoHi = 0;
  ATT400C0 = 0; ATT400C1 = 1; ATT400C2 = 2; ATT400C3 = 3; ATT400Med = 4; ATT400Hi = 5;
  VGALo = 0; VGAMed = 1; VGAHi = 2; PC3270Hi = 0; IBM8514Lo = 0; IBM8514Hi = 1;

  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13; Yellow = 14;
  White = 15;

  EGABlack = 0; EGABlue = 1; EGAGreen = 2; EGACyan = 3; EGARed = 4; EGAMagenta = 5; EGABrown = 20; EGALightGray = 7;
  EGADarkGray = 56; EGALightBlue = 57; EGALightGreen = 58; EGALightCyan = 59; EGALightRed = 60; EGALightMagenta = 61;
  EGAYellow = 62; EGAWhite = 63;

  SolidLn = 0; DottedLn = 1; CenterLn = 2; DashedLn = 3; UserBitLn = 4;
  NormWidth = 1; ThickWidth = 3;

  DefaultFont = 0; TriplexFont = 1; SmallFont = 2; SansSerifFont = 3; GothicFont = 4;
  HorizDir = 0; VertDir = 1;
  UserCharSize = 0;
  LeftText = 0; CenterText = 1; RightText = 2; BottomText = 0; TopText = 2;

  ClipOn = True; ClipOff = False;
  TopOn = True; TopOff = False;

  EmptyFill = 0; SolidFill = 1; LineFill = 2; LtSlashFill = 3; SlashFill = 4; BkSlashFill = 5; LtBkSlashFill = 6;
  HatchFill = 7; XHatchFill = 8; InterleaveFill = 9; WideDotFill = 10; CloseDotFill = 11; UserFill = 12;

  NormalPut = 0; CopyPut = 0; XORPut = 1; OrPut = 2; AndPut = 3; NotPut = 4;

  MaxColors = 15;

type
  PaletteType = record Size: Byte; Colors: array[0..MaxColors] of ShortInt end;
  LineSettingsType = record LineStyle, Pattern, Thickness: Word end;
  TextSettingsType = record Font, Direction, CharSize, Horiz, Vert: Word end;
  FillSettingsType = record Pattern, Color: Word end;
  FillPatternType = array[1..8] of Byte;
  PointType = record X, Y: Integer end;
  ViewPortType = record X1, Y1, X2, Y2: Integer; Clip: Boolean end;
  ArcCoordsType = record X, Y, Xstart, Ystart, Xend, Yend: Integer end;

var
  GraphGetMemPtr, GraphFreeMemPtr: Pointer;

function GraphErrorMsg(ErrorCode: Integer): string;
function GraphResult: Integer;

procedure DetectGraph(var GraphDriver, GraphMode: Integer);
procedure InitGraph(var GraphDriver, GraphMode: Integer; PathToDriver: string);
function GetDriverName: string;
function RegisterBGIdriver(Driver: Pointer): Integer;
function RegisterBGIfont(Font: Pointer): Integer;
function InstallUserDriver(DriverFileName: string; AutoDetectPtr: Pointer): Integer;
function InstallUserFont(FontFileName: string): Integer;
procedure SetGraphBufSize(BufSize: Word);
function GetMaxMode: Integer;
procedure GetModeRange(GraphDriver: Integer; var LoMode, HiMode: Integer);
function GetModeName(GraphMode: Integer): string;
procedure SetGraphMode(Mode: Integer);
function GetGraphMode: Integer;
procedure GraphDefaults;
procedure RestoreCrtMode;
procedure CloseGraph;

function GetX: Integer;
function GetY: Integer;
function GetMaxX: Integer;
function GetMaxY: Integer;
procedure ClearDevice;
procedure SetViewPort(X1, Y1, X2, Y2: Integer; Clip: Boolean);
procedure GetViewSettings(var ViewPort: ViewPortType);
procedure ClearViewPort;
procedure SetVisualPage(Page: Word);
procedure SetActivePage(Page: Word);

procedure PutPixel(X, Y: Integer; Pixel: Word);
function GetPixel(X, Y: Integer): Word;
procedure SetWriteMode(WriteMode: Integer);
procedure LineTo(X, Y: Integer);
procedure LineRel(Dx, Dy: Integer);
procedure MoveTo(X, Y: Integer);
procedure MoveRel(Dx, Dy: Integer);
procedure Line(X1, Y1, X2, Y2: Integer);
procedure GetLineSettings(var LineInfo: LineSettingsType);
procedure SetLineStyle(LineStyle, Pattern, Thickness: Word);

procedure Rectangle(X1, Y1, X2, Y2: Integer);
procedure Bar(X1, Y1, X2, Y2: Integer);
procedure Bar3D(X1, Y1, X2, Y2: Integer; Depth: Word; Top: Boolean);
procedure DrawPoly(NumPoints: Word; var PolyPoints);
procedure FillPoly(NumPoints: Word; var PolyPoints);
procedure GetFillSettings(var FillInfo: FillSettingsType);
procedure GetFillPattern(var FillPattern: FillPatternType);
procedure SetFillStyle(Pattern, Color: Word);
procedure SetFillPattern(Pattern: FillPatternType; Color: Word);
procedure FloodFill(X, Y: Integer; Border: Word);

procedure Arc(X, Y: Integer; StAngle, EndAngle, Radius: Word);
procedure GetArcCoords(var ArcCoords: ArcCoordsType);
procedure Circle(X, Y: Integer; Radius: Word);
procedure Ellipse(X, Y: Integer; StAngle, EndAngle, XRadius, YRadius: Word);
procedure FillEllipse(X, Y: Integer; XRadius, YRadius: Word);
procedure GetAspectRatio(var Xasp, Yasp: Word);
procedure SetAspectRatio(Xasp, Yasp: Word);
procedure PieSlice(X, Y: Integer; StAngle, EndAngle, Radius: Word);
procedure Sector(X, Y: Integer; StAngle, EndAngle, XRadius, YRadius: Word);

procedure SetBkColor(ColorNum: Word);
procedure SetColor(Color: Word);
function GetBkColor: Word;
function GetColor: Word;
procedure SetAllPalette(var Palette);
procedure SetPalette(ColorNum: Word; Color: ShortInt);
procedure GetPalette(var Palette: PaletteType);
function GetPaletteSize: Integer;
procedure GetDefaultPalette(var Palette: PaletteType);
function GetMaxColor: Word;
procedure SetRGBPalette(ColorNum, RedValue, GreenValue, BlueValue: Integer);

function ImageSize(X1, Y1, X2, Y2: Integer): Word;
procedure GetImage(X1, Y1, X2, Y2: Integer; var BitMap);
procedure PutImage(X, Y: Integer; var BitMap; BitBlt: Word);

procedure GetTextSettings(var TextInfo: TextSettingsType);
procedure OutText(TextString: string);
procedure OutTextXY(X, Y: Integer; TextString: string);
procedure SetTextJustify(Horiz, Vert: Word);
procedure SetTextStyle(Font, Direction, CharSize: Word);
procedure SetUserCharSize(MultX, DivX, MultY, DivY: Word);
function TextHeight(TextString: string): Word;
function TextWidth(TextString: string): Word;

implementation

type
  Scale = record MultX, DivX, MultY, DivY: Word end;

  { GraphSettings, in graph/easel.h. }
  Settings = record
    MaxX, MaxY: Integer;
    MaxColor, Page: Word;
    View: ViewPortType;
    WriteMode: Byte;
    Color: Word;
    Fill: FillSettingsType;
    FillRows: FillPatternType;
    Pen: LineSettingsType;
    LineBits: Word;
    Ends: ArcCoordsType;
    Style: TextSettingsType;
    Magnification: Word;
    Size: Scale;
    Typeface: Word;
    FontFile: Pointer
  end;

  Registers = record AX, BX, CX, DX, BP, SI, DI, DS, ES, Flags: Word end;
  Bytes = array[0..65000] of Char;
  GetMemProc = procedure(var P: Pointer; Size: Word);
  FreeMemProc = procedure(var P: Pointer; Size: Word);

  { What a mode of a driver is. Each has a letter, and a driver's modes are a string of those. }
  ScreenInfo = record BiosMode, Width, Height, Aspect: Word; MaxColor: Byte end;

const
  Screens: array['A'..'T'] of ScreenInfo = (
    { A to F: the CGA's and the MCGA's }
    (BiosMode: 4; Width: 320; Height: 200; Aspect: 8333; MaxColor: 3),
    (BiosMode: 4; Width: 320; Height: 200; Aspect: 8333; MaxColor: 3),
    (BiosMode: 4; Width: 320; Height: 200; Aspect: 8333; MaxColor: 3),
    (BiosMode: 4; Width: 320; Height: 200; Aspect: 8333; MaxColor: 3),
    (BiosMode: 6; Width: 640; Height: 200; Aspect: 4167; MaxColor: 1),
    (BiosMode: $11; Width: 640; Height: 480; Aspect: 10000; MaxColor: 1),
    { G to I: the EGA's and the VGA's }
    (BiosMode: $0E; Width: 640; Height: 200; Aspect: 4500; MaxColor: 15),
    (BiosMode: $10; Width: 640; Height: 350; Aspect: 7750; MaxColor: 15),
    (BiosMode: $12; Width: 640; Height: 480; Aspect: 10000; MaxColor: 15),
    { J to M: monochrome adapters, each shown in a mode of the VGA's that is large enough }
    (BiosMode: $10; Width: 640; Height: 350; Aspect: 7750; MaxColor: 3),
    (BiosMode: $6A; Width: 720; Height: 348; Aspect: 7500; MaxColor: 1),
    (BiosMode: $11; Width: 640; Height: 400; Aspect: 8750; MaxColor: 1),
    (BiosMode: $6A; Width: 720; Height: 350; Aspect: 6481; MaxColor: 1),
    { N to T: those of the drivers that programs install }
    (BiosMode: $13; Width: 320; Height: 200; Aspect: 8500; MaxColor: 255),
    (BiosMode: $100; Width: 640; Height: 400; Aspect: 8500; MaxColor: 255),
    (BiosMode: $101; Width: 640; Height: 480; Aspect: 10000; MaxColor: 255),
    (BiosMode: $103; Width: 800; Height: 600; Aspect: 10000; MaxColor: 255),
    (BiosMode: $105; Width: 1024; Height: 768; Aspect: 10000; MaxColor: 255),
    (BiosMode: $0D; Width: 320; Height: 200; Aspect: 8500; MaxColor: 15),
    (BiosMode: $6A; Width: 800; Height: 600; Aspect: 10000; MaxColor: 15));

  { InstallUserDriver gives a driver's place in this list, plus DriverBase. }
  DriverBase = 10;
  LastDriver = 9;
  DriverCount: Integer = 6;
  DriverNames: array[0..LastDriver] of string[8] =
    ('CGA', 'EGAVGA', 'IBM8514', 'HERC', 'ATT', 'PC3270', '', '', '', '');

  { The ten typefaces, in order. TP7 has a number for each but the last. }
  Typefaces = 'TRIPLITTSANSGOTHSCRISIMPTSCRLCOMEUROBOLD';
  LastFont = 20;
  FontCount: Word = 9;

var
  Current: Settings;
  Status: Integer;
  IsOpen, IsDrawing: Boolean; { the second is false after RestoreCrtMode }
  OpenDriver, OpenMode: Integer;
  Screen: Char;
  TextMode: Byte;
  Path: string[80];
  LastFile: string[12];
  Cursor: PointType;
  AspectX, AspectY, Background: Word;
  Colors: PaletteType;
  UserPattern: FillPatternType;
  UserScale: Scale;
  Detectors: array[0..LastDriver] of Pointer;
  Fonts: array[1..LastFont] of record Name: string[4]; Registered: Pointer end;
  Loaded: record Font, Size: Word; Data: Pointer end;

procedure Interrupt(Number: Byte; var Regs: Registers); builtin interrupt;
procedure DrawPixel(var S: Settings; X, Y: Integer; Color: Word); builtin graph_put_pixel;
function ReadPixel(var S: Settings; X, Y: Integer): Word; builtin graph_get_pixel;
procedure DrawLine(var S: Settings; X1, Y1, X2, Y2: Integer); builtin graph_line;
procedure DrawBar(var S: Settings; X1, Y1, X2, Y2: Integer); builtin graph_bar;
procedure DrawArc(var S: Settings; First, Last, XRadius, YRadius: Word); builtin graph_arc;
procedure DrawEllipse(var S: Settings; XRadius, YRadius: Word); builtin graph_ellipse;
procedure DrawSector(var S: Settings; First, Last, XRadius, YRadius: Word); builtin graph_sector;
procedure DrawPolygon(var S: Settings; Count: Word; var Points; IsFilled: Boolean); builtin graph_polygon;
procedure Flood(var S: Settings; X, Y: Integer; Border: Word); builtin graph_flood;
procedure ReadImage(var S: Settings; var Corners, Image); builtin graph_get_image;
procedure DrawImage(var S: Settings; X, Y: Integer; var Image; Operation: Word); builtin graph_put_image;
procedure DrawText(var S: Settings; X, Y: Integer; const Letters: string); builtin graph_text;
function MeasureWidth(var S: Settings; const Letters: string): Word; builtin graph_text_width;
function MeasureHeight(var S: Settings): Word; builtin graph_text_height;

{$I graph/errors.inc}
{$I graph/palette.inc}
{$I graph/text.inc}
{$I graph/drivers.inc}
{$I graph/figures.inc}

procedure NameFonts;
var Font: Integer;
begin
  for Font := 1 to FontCount do Fonts[Font].Name := Copy(Typefaces, 4 * Font - 3, 4)
end;

begin
  GraphGetMemPtr := @StandardGetMem;
  GraphFreeMemPtr := @StandardFreeMem;
  with UserScale do begin MultX := 1; DivX := 1; MultY := 1; DivY := 1 end;
  NameFonts
end.
