{ Fonts, and text in them. }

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
