{ The screen, the keyboard and the speaker. What needs speed or has to wait is in system/crt.c. }
{$S-,R-,Q-,I-}
unit Crt;

interface

const
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256;
  C40 = CO40; C80 = CO80;

  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13; Yellow = 14;
  White = 15; Blink = 128;

var
  CheckBreak, CheckEOF, DirectVideo, CheckSnow: Boolean;
  LastMode: Word;
  TextAttr: Byte;
  WindMin, WindMax: Word;

procedure AssignCrt(var F: Text);
function KeyPressed: Boolean;
function ReadKey: Char;
procedure TextMode(Mode: Integer);
procedure Window(X1, Y1, X2, Y2: Byte);
procedure GotoXY(X, Y: Byte);
function WhereX: Byte;
function WhereY: Byte;
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure TextColor(Color: Byte);
procedure TextBackground(Color: Byte);
procedure LowVideo;
procedure HighVideo;
procedure NormVideo;
procedure Delay(MS: Word);
procedure Sound(Hz: Word);
procedure NoSound;

implementation

type
  Driver = record
    Handle, Mode, BufSize, Reserved, BufPos, BufEnd: Word;
    BufPtr, OpenFunc, InOutFunc, FlushFunc, CloseFunc: Pointer
  end;

const
  fmInput = $D7B1;
  fmOutput = $D7B2;

var
  Settings: array[0..11] of Byte absolute CheckBreak; { the variables above, which the built-ins use }
  WholeMax: Word;
  NormAttr, HeldScan: Byte;
  CursorX: Byte absolute $40:$50;
  CursorY: Byte absolute $40:$51;
  BiosMode: Byte absolute $40:$49;
  BiosColumns: Byte absolute $40:$4A;
  BiosLastRow: Byte absolute $40:$84;

procedure Start(var Settings; Writer: Pointer); builtin crt_start;
function ReadText(var F): Integer; builtin crt_read;
function WriteText(var F): Integer; builtin crt_write;
function HasKey: Boolean; builtin crt_key_pressed;
function TakeKey: Word; builtin crt_read_key;
procedure SetMode(Mode: Integer); builtin crt_mode;
procedure MoveCursor(X, Y: Byte); builtin crt_move;
procedure Scroll(First, Last: Word; Up: Integer); builtin crt_scroll;
procedure Wait(MS: Word); builtin crt_delay;
procedure Play(Divisor: Word); builtin crt_sound;

function CrtRead(var F): Integer; far; begin CrtRead := ReadText(F) end;
function CrtWrite(var F): Integer; far; begin CrtWrite := WriteText(F) end;
function CrtIgnore(var F): Integer; far; begin CrtIgnore := 0 end;

function CrtOpen(var F: Driver): Integer; far;
begin
  F.CloseFunc := @CrtIgnore;
  if F.Mode = fmInput then begin
    F.InOutFunc := @CrtRead;
    F.FlushFunc := @CrtIgnore
  end else begin
    F.Mode := fmOutput;
    F.Handle := 1; { so that a failure names standard output }
    F.InOutFunc := @CrtWrite;
    F.FlushFunc := @CrtWrite
  end;
  CrtOpen := 0
end;

procedure AssignCrt(var F: Text);
var Fields: Driver absolute F;
begin
  Assign(F, '');
  Fields.OpenFunc := @CrtOpen
end;

function KeyPressed: Boolean;
begin
  if HeldScan <> 0 then KeyPressed := True else KeyPressed := HasKey
end;

function ReadKey: Char;
var Key: Word;
begin
  if HeldScan <> 0 then begin
    ReadKey := Chr(HeldScan);
    HeldScan := 0
  end else begin
    Key := TakeKey;
    if Lo(Key) = 0 then HeldScan := Hi(Key);
    ReadKey := Chr(Lo(Key))
  end
end;

procedure NoteMode;
begin
  LastMode := BiosMode;
  if BiosLastRow > 24 then Inc(LastMode, Font8x8);
  WholeMax := BiosLastRow shl 8 + BiosColumns - 1;
  WindMin := 0;
  WindMax := WholeMax;
  DirectVideo := True;
  CheckSnow := False;
  TextAttr := NormAttr
end;

procedure TextMode(Mode: Integer);
begin
  SetMode(Mode);
  NoteMode
end;

procedure Window(X1, Y1, X2, Y2: Byte);
begin
  if (X1 < 1) or (Y1 < 1) or (X1 > X2) or (Y1 > Y2) or (X2 > Lo(WholeMax) + 1) or (Y2 > Hi(WholeMax) + 1) then Exit;
  WindMin := (Y1 - 1) shl 8 + X1 - 1;
  WindMax := (Y2 - 1) shl 8 + X2 - 1;
  MoveCursor(X1 - 1, Y1 - 1)
end;

procedure GotoXY(X, Y: Byte);
var Column, Row: Integer;
begin
  Column := Byte(X - 1) + Lo(WindMin);
  Row := Byte(Y - 1) + Hi(WindMin);
  if (Column <= Lo(WindMax)) and (Row <= Hi(WindMax)) then MoveCursor(Column, Row)
end;

function WhereX: Byte; begin WhereX := CursorX - Lo(WindMin) + 1 end;
function WhereY: Byte; begin WhereY := CursorY - Hi(WindMin) + 1 end;

procedure ClrScr;
begin
  Scroll(WindMin, WindMax, 0);
  MoveCursor(Lo(WindMin), Hi(WindMin))
end;

procedure ClrEol; begin Scroll(CursorY shl 8 + CursorX, CursorY shl 8 + Lo(WindMax), 0) end;
procedure InsLine; begin Scroll(CursorY shl 8 + Lo(WindMin), WindMax, -1) end;
procedure DelLine; begin Scroll(CursorY shl 8 + Lo(WindMin), WindMax, 1) end;

procedure TextColor(Color: Byte);
begin
  if Color > White then Color := Color and $0F or Blink;
  TextAttr := TextAttr and $70 or Color
end;

procedure TextBackground(Color: Byte); begin TextAttr := TextAttr and $8F or (Color and 7) shl 4 end;
procedure LowVideo; begin TextAttr := TextAttr and $F7 end;
procedure HighVideo; begin TextAttr := TextAttr or 8 end;
procedure NormVideo; begin TextAttr := NormAttr end;
procedure Delay(MS: Word); begin Wait(MS) end;
procedure Sound(Hz: Word); begin if Hz > 18 then Play(1193181 div Hz) end;
procedure NoSound; begin Play(0) end;

begin
  NormAttr := LightGray;
  CheckBreak := True;
  NoteMode;
  Start(Settings, @CrtWrite);
  AssignCrt(Input);
  Reset(Input);
  AssignCrt(Output);
  Rewrite(Output)
end.
