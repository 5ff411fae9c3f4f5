{ Unit Dos under the names that Windows programs use, with PChars for strings. Its records are laid out as Dos's, but
  are types of their own, as in TP7. }
{$S-}
unit WinDos;

interface

const
  fCarry = $0001;
  fParity = $0004;
  fAuxiliary = $0010;
  fZero = $0040;
  fSign = $0080;
  fOverflow = $0800;

  fmClosed = $D7B0;
  fmInput = $D7B1;
  fmOutput = $D7B2;
  fmInOut = $D7B3;

  faReadOnly = $01;
  faHidden = $02;
  faSysFile = $04;
  faVolumeID = $08;
  faDirectory = $10;
  faArchive = $20;
  faAnyFile = $3F;

  fsPathName = 79;
  fsDirectory = 67;
  fsFileName = 8;
  fsExtension = 4;

  fcExtension = $0001;
  fcFileName = $0002;
  fcDirectory = $0004;
  fcWildcards = $0008;

type
  TRegisters = record
    case Integer of
      0: (AX, BX, CX, DX, BP, SI, DI, DS, ES, Flags: Word);
      1: (AL, AH, BL, BH, CL, CH, DL, DH: Byte);
  end;

  TFileRec = record
    Handle, Mode, RecSize: Word;
    Private: array[1..26] of Byte;
    UserData: array[1..16] of Byte;
    Name: array[0..79] of Char;
  end;

  PTextBuf = ^TTextBuf;
  TTextBuf = array[0..127] of Char;
  TTextRec = record
    Handle, Mode, BufSize, Private, BufPos, BufEnd: Word;
    BufPtr: PTextBuf;
    OpenFunc, InOutFunc, FlushFunc, CloseFunc: Pointer;
    UserData: array[1..16] of Byte;
    Name: array[0..79] of Char;
    Buffer: TTextBuf;
  end;

  TSearchRec = record
    Fill: array[1..21] of Byte;
    Attr: Byte;
    Time, Size: LongInt;
    Name: array[0..12] of Char;
  end;

  TDateTime = record
    Year, Month, Day, Hour, Min, Sec: Word;
  end;

var
  DosError: Integer;

function DosVersion: Word;
procedure Intr(IntNo: Byte; var Regs: TRegisters);
procedure MsDos(var Regs: TRegisters);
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
procedure UnpackTime(P: LongInt; var T: TDateTime);
procedure PackTime(var T: TDateTime; var P: LongInt);
procedure GetIntVec(IntNo: Byte; var Vector: Pointer);
procedure SetIntVec(IntNo: Byte; Vector: Pointer);
function GetArgCount: Integer;
procedure FindFirst(Path: PChar; Attr: Word; var F: TSearchRec);
procedure FindNext(var F: TSearchRec);
function FileSearch(Dest, Name, List: PChar): PChar;
function FileExpand(Dest, Name: PChar): PChar;
function FileSplit(Path, Dir, Name, Ext: PChar): Word;
function GetCurDir(Dir: PChar; Drive: Byte): PChar;
procedure SetCurDir(Dir: PChar);
procedure CreateDir(Dir: PChar);
procedure RemoveDir(Dir: PChar);
function GetArgStr(Dest: PChar; Index: Integer; MaxLen: Word): PChar;
function GetEnvVar(VarName: PChar): PChar;

implementation

uses Dos;

function StrPas(Text: PChar): string; builtin string_from_pchar;
procedure CopyString(Target: PChar; const Source: string; Most: Word); builtin pchar_from_string;
function FindVariable(const Name: string): PChar; builtin find_variable;

function DosVersion; begin DosVersion := Dos.DosVersion end;
procedure Intr; begin Dos.Intr(IntNo, Registers(Regs)) end;
procedure MsDos; begin Dos.MsDos(Registers(Regs)) end;
procedure GetDate; begin Dos.GetDate(Year, Month, Day, DayOfWeek) end;
procedure SetDate; begin Dos.SetDate(Year, Month, Day) end;
procedure GetTime; begin Dos.GetTime(Hour, Minute, Second, Sec100) end;
procedure SetTime; begin Dos.SetTime(Hour, Minute, Second, Sec100) end;
procedure GetCBreak; begin Dos.GetCBreak(Break) end;
procedure SetCBreak; begin Dos.SetCBreak(Break) end;
procedure GetVerify; begin Dos.GetVerify(Verify) end;
procedure SetVerify; begin Dos.SetVerify(Verify) end;
function DiskFree; begin DiskFree := Dos.DiskFree(Drive) end;
function DiskSize; begin DiskSize := Dos.DiskSize(Drive) end;
procedure GetFAttr; begin Dos.GetFAttr(F, Attr); DosError := Dos.DosError end;
procedure SetFAttr; begin Dos.SetFAttr(F, Attr); DosError := Dos.DosError end;
procedure GetFTime; begin Dos.GetFTime(F, Time); DosError := Dos.DosError end;
procedure SetFTime; begin Dos.SetFTime(F, Time); DosError := Dos.DosError end;
procedure UnpackTime; begin Dos.UnpackTime(P, DateTime(T)) end;
procedure PackTime; begin Dos.PackTime(DateTime(T), P) end;
procedure GetIntVec; begin Dos.GetIntVec(IntNo, Vector) end;
procedure SetIntVec; begin Dos.SetIntVec(IntNo, Vector) end;
function GetArgCount; begin GetArgCount := ParamCount end;

{ Returns the error, or 0. }
function Attempt(AX, CX: Word; Data: Pointer): Integer;
var R: Registers;
begin
  R.AX := AX; R.CX := CX; R.DS := Seg(Data^); R.DX := Ofs(Data^); R.Flags := 0;
  Dos.MsDos(R);
  if Odd(R.Flags) then Attempt := R.AX else Attempt := 0
end;

procedure FindFirst;
begin
  Attempt($1A00, 0, @F);
  DosError := Attempt($4E00, Attr, Path)
end;

procedure FindNext;
begin
  Attempt($1A00, 0, @F);
  DosError := Attempt($4F00, 0, nil)
end;

function Give(Target: PChar; const Source: string; Most: Word): PChar;
begin
  if Target <> nil then CopyString(Target, Source, Most);
  Give := Target
end;

function FileSearch;
begin
  FileSearch := Give(Dest, FSearch(StrPas(Name), StrPas(List)), fsPathName)
end;

function FileExpand;
begin
  FileExpand := Give(Dest, FExpand(StrPas(Name)), fsPathName)
end;

function FileSplit;
var
  D: DirStr;
  N: NameStr;
  E: ExtStr;
begin
  FSplit(StrPas(Path), D, N, E);
  Give(Dir, D, fsDirectory); Give(Name, N, fsFileName); Give(Ext, E, fsExtension);
  FileSplit := fcDirectory * Ord(D <> '') + fcFileName * Ord(N <> '') + fcExtension * Ord(E <> '') +
    fcWildcards * Ord(Pos('*', N + E) + Pos('?', N + E) > 0)
end;

function GetCurDir;
var Path: string;
begin
  GetDir(Drive, Path);
  if Dos.DiskSize(Drive) < 0 then DosError := 15 else DosError := 0;
  GetCurDir := Give(Dir, Path, fsDirectory)
end;

procedure SetCurDir;
var HasDrive: Boolean;
begin
  DosError := 0;
  HasDrive := (Dir[0] <> #0) and (Dir[1] = ':');
  if HasDrive then Attempt($0E00, 0, Ptr(0, Ord(UpCase(Dir[0])) - Ord('A')));
  if Dir[2 * Ord(HasDrive)] <> #0 then DosError := Attempt($3B00, 0, Dir)
end;

procedure CreateDir;
begin
  DosError := Attempt($3900, 0, Dir)
end;

procedure RemoveDir;
begin
  DosError := Attempt($3A00, 0, Dir)
end;

function GetArgStr;
begin
  GetArgStr := Give(Dest, ParamStr(Index), MaxLen)
end;

function GetEnvVar;
begin
  GetEnvVar := FindVariable(StrPas(VarName))
end;

end.
