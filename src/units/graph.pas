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

{ Errors }

procedure NotInitialized;
begin
  if IsOpen then WriteLn('BGI Error:  Not in graphics mode')
  else WriteLn('BGI Error: Graphics not initialized (use InitGraph)');
  Halt(1)
end;

procedure NeedDriver; begin if not IsDrawing then NotInitialized end;

function Failure(Code: Integer): Integer;
begin
  Status := Code;
  Failure := Code
end;

function GraphResult: Integer;
begin
  GraphResult := Status;
  Status := grOk
end;

function Decimal(Number: Integer): string;
var Digits: string[6];
begin
  Str(Number, Digits);
  Decimal := Digits
end;

function GraphErrorMsg(ErrorCode: Integer): string;
var DriverFile: string[12];
begin
  DriverFile := LastFile;
  if IsOpen then DriverFile := GetDriverName + '.BGI';
  case ErrorCode of
    grOk: GraphErrorMsg := 'No error';
    grNoInitGraph: GraphErrorMsg := '(BGI) graphics not installed';
    grNotDetected: GraphErrorMsg := 'Graphics hardware not detected';
    grFileNotFound: GraphErrorMsg := 'Device driver file not found (' + DriverFile + ')';
    grInvalidDriver: GraphErrorMsg := 'Invalid device driver file (' + DriverFile + ')';
    grNoLoadMem: GraphErrorMsg := 'Not enough memory to load driver';
    grNoScanMem: GraphErrorMsg := 'Out of memory in scan fill';
    grNoFloodMem: GraphErrorMsg := 'Out of memory in flood fill';
    grFontNotFound: GraphErrorMsg := 'Font file not found (' + LastFile + ')';
    grNoFontMem: GraphErrorMsg := 'Not enough memory to load font';
    grInvalidMode: GraphErrorMsg := 'Invalid graphics mode for selected driver';
    grError: GraphErrorMsg := 'Graphics error';
    grIOerror: GraphErrorMsg := 'Graphics I/O error';
    grInvalidFont: GraphErrorMsg := 'Invalid font file (' + LastFile + ')';
    grInvalidFontNum: GraphErrorMsg := 'Invalid font number';
    grInvalidVersion: GraphErrorMsg := 'Invalid version'
  else
    GraphErrorMsg := 'Graphics error (' + Decimal(ErrorCode) + ')'
  end
end;

{ The BIOS, and the palette }

procedure Video(Service, B, C, D: Word);
var Regs: Registers;
begin
  FillChar(Regs, SizeOf(Regs), 0);
  with Regs do begin AX := Service; BX := B; CX := C; DX := D end;
  Interrupt($10, Regs)
end;

procedure SetRGBPalette(ColorNum, RedValue, GreenValue, BlueValue: Integer);
begin
  NeedDriver;
  if Screen >= 'G' then Video($1010, Lo(ColorNum), Lo(GreenValue) shl 8 + Lo(BlueValue), Lo(RedValue) shl 8)
end;

{ With 256 colours the palette's registers play no part, so the background takes the DAC's levels for its colour.
  Of the drivers that programs install, only VGA256 has a background. }
procedure CopyToBackground(Color: Byte);
var Regs: Registers;
begin
  FillChar(Regs, SizeOf(Regs), 0);
  Regs.AX := $1015;
  Regs.BX := Color;
  if Color <> Black then Interrupt($10, Regs);
  Video($1010, 0, Regs.CX, Regs.DX)
end;

procedure ShowColor(Number: Byte);
const Bright = 16;
var Value: Byte;
begin
  Value := Byte(Colors.Colors[Number]);
  case Screen of
    'A', 'B': if Number = 0 then Video($0B00, Value and 15 + Bright, 0, 0);
    'C', 'D': if Number = 0 then Video($0B00, Value and 15, 0, 0);
    'E', 'F', 'K'..'M': if Number = 0 then Video($1000, (Value and 7 + Value and 8 * 7) shl 8, 0, 0);
    'N'..'R': if (Number = 0) and (GetDriverName = 'VGA256') then CopyToBackground(Background);
  else
    Video($1000, Value shl 8 + Number, 0, 0)
  end
end;

procedure GetDefaultPalette(var Palette: PaletteType);
var Number: Integer;
begin
  Palette.Size := MaxColors + 1;
  for Number := 0 to MaxColors do
    case Screen of
      'A'..'F', 'K'..'M': Palette.Colors[Number] := Number;
      'G', 'S': Palette.Colors[Number] := Number + Number and 8;
      'J': Palette.Colors[Number] := Ord(Number > 0) * EGALightGray + Ord(Number > 1) * EGADarkGray
    else
      Palette.Colors[Number] := Number + Number and 8 * 6 + Ord(Number = Brown) * (EGABrown - Brown)
    end
end;

procedure SetPalette(ColorNum: Word; Color: ShortInt);
begin
  if (ColorNum > MaxColors) or (Color = -1) then Exit;
  NeedDriver;
  if ColorNum = 0 then Background := 0;
  Colors.Colors[ColorNum] := Color;
  if (ColorNum > 0) or (Screen > 'F') then ShowColor(ColorNum)
end;

procedure SetAllPalette(var Palette);
var Wanted: PaletteType absolute Palette; Number: Integer;
begin
  NeedDriver;
  Background := 0;
  if Wanted.Size > MaxColors + 1 then Exit;
  for Number := 0 to Wanted.Size - 1 do
    if Wanted.Colors[Number] <> -1 then begin
      Colors.Colors[Number] := Wanted.Colors[Number];
      ShowColor(Number)
    end
end;

procedure SetBkColor(ColorNum: Word);
begin
  if ColorNum > MaxColors then Exit;
  NeedDriver;
  Background := ColorNum;
  Colors.Colors[0] := Ord(ColorNum <> 0) * Colors.Colors[ColorNum];
  ShowColor(0)
end;

procedure GetPalette(var Palette: PaletteType); begin Palette := Colors end;
function GetBkColor: Word; begin GetBkColor := Background end;
procedure SetColor(Color: Word); begin NeedDriver; Current.Color := Lo(Color) end;
function GetColor: Word; begin GetColor := Current.Color end;
function GetMaxColor: Word; begin NeedDriver; GetMaxColor := Current.MaxColor end;

function GetPaletteSize: Integer;
begin
  NeedDriver;
  if Screen in ['A'..'F', 'K'..'M'] then GetPaletteSize := 1 else GetPaletteSize := Current.MaxColor + 1
end;

{ Fonts }

function Capitals(const Name: string): string;
var Place: Integer;
begin
  Capitals := Name;
  for Place := 1 to Length(Name) do Capitals[Place] := UpCase(Name[Place])
end;

function TypefaceNamed(const Name: string): Word;
var Place: Integer;
begin
  Place := Pos(Name, Typefaces);
  if (Length(Name) = 4) and (Place mod 4 = 1) then TypefaceNamed := Place div 4 + 1 else TypefaceNamed := 0
end;

function FontNamed(const Name: string): Word;
var Font: Word;
begin
  FontNamed := 0;
  for Font := 1 to FontCount do if Fonts[Font].Name = Name then FontNamed := Font
end;

{ The four letters in a font's header, or nothing if it has no header. }
function NameInFont(const Data: Bytes): string;
var Place: Integer; Name: string[4];
begin
  NameInFont := '';
  Place := 0;
  while (Place < 256) and (Data[Place] <> #26) do Inc(Place);
  if (Data[0] <> 'P') or (Data[1] <> 'K') or (Place = 256) then Exit;
  Name[0] := #4;
  Move(Data[Place + 3], Name[1], 4);
  NameInFont := Name
end;

function InstallUserFont(FontFileName: string): Integer;
var Name: string[4];
begin
  Name := Capitals(FontFileName);
  if FontNamed(Name) = 0 then
    if FontCount = LastFont then
      Status := grError
    else begin
      Inc(FontCount);
      Fonts[FontCount].Name := Name
    end;
  InstallUserFont := FontNamed(Name)
end;

{ A procedure with no header stands for a driver or a font whose object file is missing, and which is built in. }
function IsProcedure(Place: Pointer): Boolean;
begin
  IsProcedure := (Seg(Place^) > PrefixSeg) and (Seg(Place^) < DSeg)
end;

function RegisterBGIfont(Font: Pointer): Integer;
var Number: Word;
begin
  Number := FontNamed(NameInFont(Bytes(Font^)));
  RegisterBGIfont := Number;
  if Number <> 0 then Fonts[Number].Registered := Font
  else if IsProcedure(Font) then RegisterBGIfont := TriplexFont
  else RegisterBGIfont := Failure(grInvalidFont)
end;

procedure StandardGetMem(var P: Pointer; Size: Word); far;
begin
  if Size <= MaxAvail then GetMem(P, Size) else P := nil
end;

procedure StandardFreeMem(var P: Pointer; Size: Word); far;
begin
  FreeMem(P, Size);
  P := nil
end;

procedure UnloadFont;
begin
  if Loaded.Data <> nil then FreeMemProc(GraphFreeMemPtr)(Loaded.Data, Loaded.Size);
  FillChar(Loaded, SizeOf(Loaded), 0)
end;

{ Reads a file into the heap, and returns a code for GraphResult. }
function ReadFont(const FileName: string): Integer;
var Source: file;
begin
  ReadFont := grFontNotFound;
  Assign(Source, FileName);
  Reset(Source, 1);
  if IOResult <> 0 then Exit;
  ReadFont := grInvalidFont;
  if (FileSize(Source) > 16) and (FileSize(Source) <= SizeOf(Bytes)) then begin
    Loaded.Size := FileSize(Source);
    GetMemProc(GraphGetMemPtr)(Loaded.Data, Loaded.Size);
    if Loaded.Data = nil then
      ReadFont := grNoFontMem
    else begin
      BlockRead(Source, Loaded.Data^, Loaded.Size);
      if (IOResult = 0) and (NameInFont(Bytes(Loaded.Data^)) <> '') then ReadFont := grOk else UnloadFont
    end
  end;
  Close(Source)
end;

{ A registered font comes first, then a file in the drivers' folder or the current one, and then a typeface. }
function SelectFont(Font: Word): Boolean;
var Code, PendingError: Integer; UsualMode: Byte;
begin
  SelectFont := True;
  Current.Typeface := TypefaceNamed(Fonts[Font].Name);
  Current.FontFile := Fonts[Font].Registered;
  if Current.FontFile <> nil then Exit;
  if Font <> Loaded.Font then begin
    UnloadFont;
    LastFile := Fonts[Font].Name + '.CHR';
    PendingError := IOResult;
    UsualMode := FileMode;
    FileMode := 0;
    Code := ReadFont(Path + LastFile);
    if (Code = grFontNotFound) and (Path <> '') then Code := ReadFont(LastFile);
    FileMode := UsualMode;
    InOutRes := PendingError;
    if (Code = grOk) or (Current.Typeface <> 0) then Loaded.Font := Font else SelectFont := Failure(Code) = grOk
  end;
  Current.FontFile := Loaded.Data
end;

procedure SetTextStyle(Font, Direction, CharSize: Word);
const Sizes: array[1..10, 0..1] of Byte =
  ((3, 5), (2, 3), (3, 4), (1, 1), (4, 3), (5, 3), (2, 1), (5, 2), (3, 1), (4, 1));
begin
  NeedDriver;
  if Font > FontCount then Status := grInvalidFontNum;
  if (Font > FontCount) or (Font <> DefaultFont) and not SelectFont(Font) then begin
    Font := DefaultFont;
    CharSize := 1
  end;
  Current.Style.Font := Font;
  Current.Style.Direction := Direction;
  Current.Style.CharSize := CharSize;
  if Font = DefaultFont then
    Current.Magnification := CharSize + Ord(CharSize = UserCharSize)
  else if CharSize = UserCharSize then
    Current.Size := UserScale
  else
    with Current.Size do begin
      if CharSize > High(Sizes) then CharSize := High(Sizes);
      MultX := Sizes[CharSize, 0]; MultY := MultX;
      DivX := Sizes[CharSize, 1]; DivY := DivX
    end
end;

procedure SetUserCharSize(MultX, DivX, MultY, DivY: Word);
begin
  NeedDriver;
  UserScale.MultX := MultX; UserScale.DivX := DivX;
  UserScale.MultY := MultY; UserScale.DivY := DivY;
  Current.Size := UserScale;
  Current.Style.CharSize := UserCharSize
end;

procedure SetTextJustify(Horiz, Vert: Word);
begin
  if (Horiz > RightText) or (Vert > TopText) then
    Status := grError
  else begin
    Current.Style.Horiz := Horiz;
    Current.Style.Vert := Vert
  end
end;

procedure GetTextSettings(var TextInfo: TextSettingsType); begin TextInfo := Current.Style end;
function TextWidth(TextString: string): Word; begin NeedDriver; TextWidth := MeasureWidth(Current, TextString) end;
function TextHeight(TextString: string): Word; begin NeedDriver; TextHeight := MeasureHeight(Current) end;
procedure OutTextXY(X, Y: Integer; TextString: string); begin NeedDriver; DrawText(Current, X, Y, TextString) end;

procedure OutText(TextString: string);
begin
  OutTextXY(Cursor.X, Cursor.Y, TextString);
  with Current.Style do if (Horiz = LeftText) and (Direction = HorizDir) then Inc(Cursor.X, TextWidth(TextString))
end;

{ Drivers and modes }

{ A driver's place in DriverNames, or -1. }
function DriverPlace(Driver: Integer): Integer;
const Places: array[CGA..PC3270] of Byte = (0, 0, 1, 1, 1, 2, 3, 4, 1, 5);
begin
  DriverPlace := -1;
  if Driver - DriverBase < DriverCount then
    if Driver > PC3270 then DriverPlace := Driver - DriverBase else if Driver >= CGA then DriverPlace := Places[Driver]
end;

{ Drivers that share a file take each other's modes. One that a program installs is known by its name. }
function ModesOf(Driver: Integer): string;
var Name: string[8];
begin
  Name := DriverNames[DriverPlace(Driver)];
  case DriverPlace(Driver) of
    0: ModesOf := 'ABCDEF';
    1: if Driver = EGAMono then ModesOf := 'JJJJ' else ModesOf := 'GHIJ';
    2: ModesOf := 'PR';
    3: ModesOf := 'K';
    4: ModesOf := 'ABCDEL';
    5: ModesOf := 'M'
  else
    if Name = 'VGA256' then ModesOf := 'N'
    else if Name = 'VESA16' then ModesOf := 'T'
    else if Pos('16', Name) > 0 then ModesOf := 'SGHIT'
    else if Pos('256', Name) + Pos('VGA', Name) + Pos('VESA', Name) > 0 then ModesOf := 'NOPQR'
    else ModesOf := ''
  end
end;

function LastModeOf(Driver: Integer): Integer;
begin
  case Driver of
    CGA: LastModeOf := CGAHi;
    EGA, EGA64: LastModeOf := EGAHi;
    VGA, DriverBase + 1: LastModeOf := VGAHi
  else
    LastModeOf := Length(ModesOf(Driver)) - 1
  end
end;

procedure GetModeRange(GraphDriver: Integer; var LoMode, HiMode: Integer);
begin
  LoMode := -1;
  HiMode := -1;
  if (GraphDriver = CurrentDriver) and IsOpen then
    GraphDriver := OpenDriver
  else if not (GraphDriver in [CGA..PC3270]) or (Hi(GraphDriver) <> 0) then
    Exit;
  HiMode := LastModeOf(GraphDriver);
  LoMode := Ord(GraphDriver = EGAMono) * EGAMonoHi
end;

function GetMaxMode: Integer;
begin
  GetMaxMode := 0;
  if IsOpen and (OpenDriver <> EGAMono) then GetMaxMode := LastModeOf(OpenDriver)
end;

function GetDriverName: string;
begin
  if IsOpen then GetDriverName := DriverNames[DriverPlace(OpenDriver)] else GetDriverName := ''
end;

function GetModeName(GraphMode: Integer): string;
var Modes: string[6]; Kind: string[12]; Letter: Char;
begin
  NeedDriver;
  GetModeName := '';
  Modes := ModesOf(OpenDriver);
  if (GraphMode < 0) or (GraphMode >= Length(Modes)) then Exit;
  Letter := Modes[GraphMode + 1];
  case Letter of
    'A'..'D': if GetDriverName = 'ATT' then Kind := 'CGA P' else Kind := 'CGA C';
    'E': Kind := 'CGA     ';
    'F': Kind := 'MCGA    ';
    'G', 'H': Kind := 'EGA';
    'J': Kind := 'EGA MONO';
    'K': Kind := 'HERCULES';
    'L': Kind := 'AT&T    ';
    'M': Kind := '3270 PC';
    'N'..'R': Kind := '256 colors'
  else
    Kind := 'VGA'
  end;
  if Letter <= 'D' then Kind := Kind + Decimal(GraphMode) + '  ';
  with Screens[Letter] do GetModeName := Decimal(Width) + ' x ' + Decimal(Height) + ' ' + Kind
end;

function InstallUserDriver(DriverFileName: string; AutoDetectPtr: Pointer): Integer;
var Name: string[8]; Place: Integer;
begin
  while Pos('\', DriverFileName) > 0 do Delete(DriverFileName, 1, Pos('\', DriverFileName));
  Name := Capitals(Copy(DriverFileName, 1, Pos('.', DriverFileName + '.') - 1));
  Place := 0;
  while (Place < DriverCount) and (DriverNames[Place] <> Name) do Inc(Place);
  if Place > LastDriver then
    InstallUserDriver := Failure(grError)
  else begin
    if Place = DriverCount then Inc(DriverCount);
    DriverNames[Place] := Name;
    Detectors[Place] := AutoDetectPtr;
    InstallUserDriver := DriverBase + Place
  end
end;

{ The driver's code is never run, so all that matters is which one it is. }
function RegisterBGIdriver(Driver: Pointer): Integer;
const NameField = 128;
var Header: string[32]; Place: Integer;
begin
  if IsOpen then
    RegisterBGIdriver := Failure(grError)
  else if (Bytes(Driver^)[0] <> 'p') or (Bytes(Driver^)[1] <> 'k') then
    if IsProcedure(Driver) then RegisterBGIdriver := DriverPlace(VGA) else RegisterBGIdriver := Failure(grInvalidDriver)
  else begin
    Header[0] := Chr(High(Header));
    Move(Bytes(Driver^)[NameField], Header[1], Length(Header));
    Place := 0;
    while (Place < DriverCount - 1) and (Pos(Copy(DriverNames[Place], 1, 6), Header) = 0) do Inc(Place);
    RegisterBGIdriver := Place
  end
end;

{ Polygons and floods have all the room that they need. }
procedure SetGraphBufSize(BufSize: Word); begin end;

procedure DetectGraph(var GraphDriver, GraphMode: Integer);
begin
  GraphDriver := VGA;
  GraphMode := VGAHi
end;

procedure GraphDefaults;
begin
  SetViewPort(0, 0, Current.MaxX, Current.MaxY, ClipOn);
  GetDefaultPalette(Colors);
  SetAllPalette(Colors);
  SetColor(Current.MaxColor);
  FillChar(UserPattern, SizeOf(UserPattern), $FF);
  SetFillStyle(SolidFill, Current.MaxColor);
  SetLineStyle(SolidLn, 0, NormWidth);
  SetTextStyle(DefaultFont, HorizDir, 1);
  SetTextJustify(LeftText, TopText);
  SetWriteMode(CopyPut)
end;

procedure EnterMode(Mode: Integer);
var Modes: string[6];
begin
  Modes := ModesOf(OpenDriver);
  OpenMode := Mode;
  Screen := Modes[Mode + 1];
  with Screens[Screen] do begin
    if BiosMode > $FF then Video($4F02, BiosMode, 0, 0) else Video(BiosMode, 0, 0, 0);
    Current.MaxX := Width - 1;
    Current.MaxY := Height - 1;
    Current.MaxColor := MaxColor;
    SetAspectRatio(Aspect, 10000)
  end;
  case Screen of
    'A'..'D': Video($0B00, $100 + Mode mod 2, 0, 0);
    'K', 'M': Video($1000, EGAWhite shl 8 + 1, 0, 0)
  end;
  Current.Page := 0;
  IsDrawing := True;
  GraphDefaults
end;

{ Programs often pass a function that is nested in a procedure, and so pops a link that others leave on the stack. }
function Ask(Detector: Pointer): Integer; assembler;
asm
  push bp
  call Detector
  mov sp, bp
end;

{ Installed drivers are asked first, the newest before the others. Returns the number for InitGraph's caller. }
function DetectAny(var Driver, Mode: Integer): Integer;
var Place: Integer;
begin
  for Place := DriverCount - 1 downto 0 do
    if Detectors[Place] <> nil then begin
      Driver := DriverBase + Place;
      Mode := Ask(Detectors[Place]);
      DetectAny := Place;
      if Mode >= 0 then Exit
    end;
  DetectGraph(Driver, Mode);
  DetectAny := Driver
end;

{ Programs may pass one variable for both numbers, so neither is read once one has been written. }
procedure InitGraph(var GraphDriver, GraphMode: Integer; PathToDriver: string);
var Driver, Mode: Integer;
begin
  Driver := GraphDriver;
  Mode := GraphMode;
  if Driver = Detect then GraphDriver := DetectAny(Driver, Mode);
  { Drivers of one name differ in their number of modes, so an installed one takes any higher number as its last. }
  if (DriverPlace(Driver) > DriverPlace(PC3270)) and (Mode > LastModeOf(Driver)) then Mode := LastModeOf(Driver);
  if Driver < 0 then
    GraphDriver := Failure(grNotDetected)
  else if (DriverPlace(Driver) < 0) or (ModesOf(Driver) = '') then begin
    if DriverPlace(Driver) >= 0 then LastFile := DriverNames[DriverPlace(Driver)] + '.BGI';
    GraphDriver := Failure(grFileNotFound)
  end else if (Mode < 0) or (Mode >= Length(ModesOf(Driver))) then
    GraphDriver := Failure(grInvalidMode)
  else begin
    if not IsOpen then TextMode := Mem[Seg0040:$49];
    Path := PathToDriver;
    if (Path <> '') and not (Path[Length(Path)] in ['\', '/', ':']) then Path := Path + '\';
    OpenDriver := Driver;
    IsOpen := True;
    GraphMode := Mode;
    EnterMode(Mode);
    Status := grOk
  end
end;

procedure SetGraphMode(Mode: Integer);
begin
  if not IsOpen then NotInitialized;
  if (Mode < 0) or (Mode > LastModeOf(OpenDriver)) then Status := grInvalidMode else EnterMode(Mode)
end;

function GetGraphMode: Integer;
begin
  if IsOpen then GetGraphMode := OpenMode else GetGraphMode := Failure(grNoInitGraph)
end;

procedure RestoreCrtMode;
begin
  if IsDrawing then Video(TextMode, 0, 0, 0);
  IsDrawing := False
end;

procedure CloseGraph;
begin
  if not IsOpen then Status := grNoInitGraph;
  RestoreCrtMode;
  UnloadFont;
  IsOpen := False
end;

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
