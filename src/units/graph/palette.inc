{ Colours and the palette, which are set through the BIOS. }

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
