{ The operating system's services. As in Turbo Pascal, they are reached through INT 21h, so a program's own handler
  sees them. Paths are taken as whole strings, since the host's may be longer than a PathStr. }
{$S-}
unit Dos;

interface

const
  FCarry = $0001;
  FParity = $0004;
  FAuxiliary = $0010;
  FZero = $0040;
  FSign = $0080;
  FOverflow = $0800;

  fmClosed = $D7B0;
  fmInput = $D7B1;
  fmOutput = $D7B2;
  fmInOut = $D7B3;

  ReadOnly = $01;
  Hidden = $02;
  SysFile = $04;
  VolumeID = $08;
  Directory = $10;
  Archive = $20;
  AnyFile = $3F;

type
  ComStr = string[127];
  PathStr = string[79];
  DirStr = string[67];
  NameStr = string[8];
  ExtStr = string[4];

  Registers = record
    case Integer of
      0: (AX, BX, CX, DX, BP, SI, DI, DS, ES, Flags: Word);
      1: (AL, AH, BL, BH, CL, CH, DL, DH: Byte);
  end;

  FileRec = record
    Handle, Mode, RecSize: Word;
    Private: array[1..26] of Byte;
    UserData: array[1..16] of Byte;
    Name: array[0..79] of Char;
  end;

  TextBuf = array[0..127] of Char;
  TextRec = record
    Handle, Mode, BufSize, Private, BufPos, BufEnd: Word;
    BufPtr: ^TextBuf;
    OpenFunc, InOutFunc, FlushFunc, CloseFunc: Pointer;
    UserData: array[1..16] of Byte;
    Name: array[0..79] of Char;
    Buffer: TextBuf;
  end;

  SearchRec = record
    Fill: array[1..21] of Byte;
    Attr: Byte;
    Time, Size: LongInt;
    Name: string[12];
  end;

  DateTime = record
    Year, Month, Day, Hour, Min, Sec: Word;
  end;

var
  DosError: Integer;

function DosVersion: Word;
procedure Intr(IntNo: Byte; var Regs: Registers);
procedure MsDos(var Regs: Registers);
procedure GetDate(var Year, Month, Day, DayOfWeek: Word);
procedure SetDate(Year, Month, Day: Word);
procedure GetTime(var Hour, Minute, Second, Sec100: Word);
procedure SetTime(Hour, Minute, Second, Sec100: Word);
procedure GetCBreak(var Break: Boolean);
procedure SetCBreak(Break: Boolean);
procedure GetVerify(var Verify: Boolean);
procedure SetVerify(Verify: Boolean);
function DiskFree(Drive: Byte): LongInt;
function DiskSize(Drive: Byte): LongInt;
procedure GetFAttr(var F; var Attr: Word);
procedure SetFAttr(var F; Attr: Word);
procedure GetFTime(var F; var Time: LongInt);
procedure SetFTime(var F; Time: LongInt);
procedure FindFirst(const Path: string; Attr: Word; var F: SearchRec);
procedure FindNext(var F: SearchRec);
procedure UnpackTime(P: LongInt; var T: DateTime);
procedure PackTime(var T: DateTime; var P: LongInt);
procedure GetIntVec(IntNo: Byte; var Vector: Pointer);
procedure SetIntVec(IntNo: Byte; Vector: Pointer);
procedure SwapVectors;
procedure Keep(ExitCode: Word);
procedure Exec(const Path, ComLine: string);
function DosExitCode: Word;
function FSearch(const Path, DirList: string): string;
function FExpand(const Path: string): string;
procedure FSplit(Path: string; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
function EnvCount: Integer;
function EnvStr(Index: Integer): string;
function GetEnv(const EnvVar: string): string;

implementation

procedure Interrupt(Number: Byte; var Regs: Registers); builtin interrupt;
function NameOfFile(var F): string; builtin file_name;
function Expanded(const Path: string): string; builtin expand_path;
function Variable(const Name: string): string; builtin get_variable;

procedure Intr(IntNo: Byte; var Regs: Registers);
begin
  Interrupt(IntNo, Regs)
end;

procedure MsDos(var Regs: Registers);
begin
  Interrupt($21, Regs)
end;

procedure Call(var R: Registers; AX, CX, DX: Word);
begin
  R.AX := AX; R.CX := CX; R.DX := DX;
  Interrupt($21, R)
end;

{ Returns the error, or 0. }
function Attempt(var R: Registers; AX, CX, DX: Word): Integer;
begin
  Call(R, AX, CX, DX);
  if Odd(R.Flags) then Attempt := R.AX else Attempt := 0
end;

function AttemptOnName(var R: Registers; AX, CX: Word; const Name: string): Integer;
var
  Characters: array[0..255] of Char;
begin
  Move(Name[1], Characters, Length(Name));
  Characters[Length(Name)] := #0;
  R.DS := Seg(Characters);
  AttemptOnName := Attempt(R, AX, CX, Ofs(Characters))
end;

function Pair(High, Low: Byte): Word;
begin
  Pair := Word(High) shl 8 or Low
end;

function DosVersion: Word;
var R: Registers;
begin
  Call(R, $3000, 0, 0);
  DosVersion := R.AX
end;

procedure GetDate(var Year, Month, Day, DayOfWeek: Word);
var R: Registers;
begin
  Call(R, $2A00, 0, 0);
  DayOfWeek := R.AL; Day := R.DL; Month := R.DH; Year := R.CX
end;

procedure SetDate(Year, Month, Day: Word);
var R: Registers;
begin
  Call(R, $2B00, Year, Pair(Month, Day))
end;

procedure GetTime(var Hour, Minute, Second, Sec100: Word);
var R: Registers;
begin
  Call(R, $2C00, 0, 0);
  Sec100 := R.DL; Second := R.DH; Minute := R.CL; Hour := R.CH
end;

procedure SetTime(Hour, Minute, Second, Sec100: Word);
var R: Registers;
begin
  Call(R, $2D00, Pair(Hour, Minute), Pair(Second, Sec100))
end;

procedure GetCBreak(var Break: Boolean);
var R: Registers;
begin
  Call(R, $3300, 0, 0);
  Break := R.DL <> 0
end;

procedure SetCBreak(Break: Boolean);
var R: Registers;
begin
  Call(R, $3301, 0, Ord(Break))
end;

procedure GetVerify(var Verify: Boolean);
var R: Registers;
begin
  Call(R, $5400, 0, 0);
  Verify := R.AL <> 0
end;

procedure SetVerify(Verify: Boolean);
var R: Registers;
begin
  Call(R, $2E00 + Ord(Verify), 0, 0)
end;

function DiskBytes(Drive: Byte; WantsFree: Boolean): LongInt;
var R: Registers;
begin
  Call(R, $3600, 0, Drive);
  if WantsFree then R.DX := R.BX;
  if R.AX = $FFFF then DiskBytes := -1 else DiskBytes := LongInt(R.AX) * R.CX * R.DX
end;

function DiskFree(Drive: Byte): LongInt;
begin
  DiskFree := DiskBytes(Drive, True)
end;

function DiskSize(Drive: Byte): LongInt;
begin
  DiskSize := DiskBytes(Drive, False)
end;

procedure GetFAttr(var F; var Attr: Word);
var R: Registers;
begin
  DosError := AttemptOnName(R, $4300, 0, NameOfFile(F));
  Attr := R.CX
end;

procedure SetFAttr(var F; Attr: Word);
var R: Registers;
begin
  DosError := AttemptOnName(R, $4301, Attr, NameOfFile(F))
end;

procedure GetFTime(var F; var Time: LongInt);
var R: Registers;
begin
  R.BX := FileRec(F).Handle;
  DosError := Attempt(R, $5700, 0, 0);
  Time := LongInt(R.DX) shl 16 or R.CX
end;

procedure SetFTime(var F; Time: LongInt);
var R: Registers;
begin
  R.BX := FileRec(F).Handle;
  DosError := Attempt(R, $5701, Word(Time), Word(Time shr 16))
end;

{ DOS leaves the name with a #0 after it, where the record has a string. }
procedure Find(AX, Attr: Word; const Path: string; var F: SearchRec);
var
  R: Registers;
  Count: Byte;
begin
  R.DS := Seg(F);
  Call(R, $1A00, 0, Ofs(F));
  DosError := AttemptOnName(R, AX, Attr, Path);
  if DosError <> 0 then Exit;
  Count := 0;
  while (Count < 12) and (F.Name[Count] <> #0) do Inc(Count);
  Move(F.Name[0], F.Name[1], Count);
  F.Name[0] := Chr(Count)
end;

procedure FindFirst(const Path: string; Attr: Word; var F: SearchRec);
begin
  Find($4E00, Attr, Path, F)
end;

procedure FindNext(var F: SearchRec);
begin
  Find($4F00, 0, '', F)
end;

procedure UnpackTime(P: LongInt; var T: DateTime);
begin
  T.Year := P shr 25 + 1980; T.Month := P shr 21 and 15; T.Day := P shr 16 and 31;
  T.Hour := P shr 11 and 31; T.Min := P shr 5 and 63; T.Sec := P and 31 * 2
end;

procedure PackTime(var T: DateTime; var P: LongInt);
begin
  P := LongInt(Word((T.Year - 1980) shl 9 + T.Month shl 5 + T.Day)) shl 16 or
    Word(T.Hour shl 11 + T.Min shl 5 + T.Sec shr 1)
end;

procedure GetIntVec(IntNo: Byte; var Vector: Pointer);
var R: Registers;
begin
  Call(R, $3500 + IntNo, 0, 0);
  Vector := Ptr(R.ES, R.BX)
end;

procedure SetIntVec(IntNo: Byte; Vector: Pointer);
var R: Registers;
begin
  R.DS := Seg(Vector^);
  Call(R, $2500 + IntNo, 0, Ofs(Vector^))
end;

procedure SwapVectors;
const
  Numbers = #$00#$02#$1B#$21#$23#$24#$34#$35#$36#$37#$38#$39#$3A#$3B#$3C#$3D#$3E#$3F#$75;
var
  Saved: array[1..19] of LongInt absolute SaveInt00;
  List: string[19];
  Vector: LongInt;
  I: Integer;
begin
  List := Numbers;
  for I := 1 to Length(List) do
  begin
    Vector := MemL[0:4 * Ord(List[I])];
    MemL[0:4 * Ord(List[I])] := Saved[I];
    Saved[I] := Vector
  end
end;

procedure Keep(ExitCode: Word);
var R: Registers;
begin
  Call(R, $3100 + Lo(ExitCode), 0, MemW[PrefixSeg:2] - PrefixSeg)
end;

procedure Exec(const Path, ComLine: string);
var
  R: Registers;
  Block: record Environment: Word; Tail, First, Second: Pointer end;
begin
  Block.Environment := 0; Block.Tail := @ComLine;
  Block.First := Ptr(PrefixSeg, $5C); Block.Second := Ptr(PrefixSeg, $6C);
  R.ES := Seg(Block); R.BX := Ofs(Block);
  DosError := AttemptOnName(R, $4B00, 0, Path)
end;

function DosExitCode: Word;
var R: Registers;
begin
  Call(R, $4D00, 0, 0);
  DosExitCode := R.AX
end;

{ The host's PATH works too: a folder that begins with a slash also ends at a colon. }
function FSearch(const Path, DirList: string): string;
var
  R: Registers;
  Trial: string;
  First, Next: Integer;
  Separator: Char;
begin
  Trial := Path;
  Next := 1;
  while (AttemptOnName(R, $4300, 0, Trial) <> 0) or (R.CX and (Directory + VolumeID) <> 0) do
  begin
    Trial := '';
    if Next > Length(DirList) then System.Break;
    First := Next;
    if DirList[First] = '/' then Separator := '/' else Separator := '\';
    while (Next <= Length(DirList)) and (DirList[Next] <> ';') and ((DirList[Next] <> ':') or (Separator = '\')) do
      Inc(Next);
    Trial := Copy(DirList, First, Next - First);
    if (Trial <> '') and not (DirList[Next - 1] in [':', '\', '/']) then Trial := Trial + Separator;
    Trial := Trial + Path;
    Inc(Next)
  end;
  FSearch := Trial
end;

function FExpand(const Path: string): string;
begin
  FExpand := Expanded(Path)
end;

{ To Turbo Pascal a slash is part of a name. It still is, unless it ends the name of one of the host's folders. }
procedure FSplit(Path: string; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
var
  R: Registers;
  Last, Dot: Integer;
begin
  Last := Length(Path);
  while (Last > 0) and not (Path[Last] in [':', '\']) and
    ((Path[Last] <> '/') or (Path[1] <> '/') and (AttemptOnName(R, $4300, 0, Copy(Path, 1, Last)) <> 0)) do Dec(Last);
  Dot := Last + 1;
  while (Dot <= Length(Path)) and (Path[Dot] <> '.') do Inc(Dot);
  Dir := Copy(Path, 1, Last);
  Name := Copy(Path, Last + 1, Dot - Last - 1);
  Ext := Copy(Path, Dot, 4)
end;

{ Skips entries of the environment until Index is used up or they are. Index keeps the rest. }
function SkipEntries(var Index: Integer): PChar;
var Entry: PChar;
begin
  Entry := Ptr(MemW[PrefixSeg:$2C], 0);
  while (Index > 0) and (Entry^ <> #0) do
  begin
    while Entry^ <> #0 do Inc(Entry);
    Inc(Entry);
    Dec(Index)
  end;
  SkipEntries := Entry
end;

function EnvCount: Integer;
var Rest: Integer;
begin
  Rest := MaxInt;
  SkipEntries(Rest);
  EnvCount := MaxInt - Rest
end;

function Characters(Text: PChar): string; builtin string_from_pchar;

function EnvStr(Index: Integer): string;
begin
  Dec(Index);
  if Index < 0 then EnvStr := '' else EnvStr := Characters(SkipEntries(Index))
end;

function GetEnv(const EnvVar: string): string;
begin
  GetEnv := Variable(EnvVar)
end;

end.
