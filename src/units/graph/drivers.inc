{ Drivers and their modes; starting and ending graphics. }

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
