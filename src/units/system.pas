{ The unit that every module uses. Its types, and the routines that no heading can describe, are in
  compiler/standard. The variables lie in TP7's order; the machine sets them before a program starts. }
{$S-}
unit System;

interface

const
  False = Boolean(0);
  True = Boolean(1);
  MaxInt = 32767;
  MaxLongInt = 2147483647;

  OvrCodeList: Word = 0;
  OvrHeapSize: Word = 0;
  OvrDebugPtr: Pointer = nil;
  OvrHeapOrg: Word = 0;
  OvrHeapPtr: Word = 0;
  OvrHeapEnd: Word = 0;
  OvrLoadList: Word = 0;
  OvrDosHandle: Word = 0;
  OvrEmsHandle: Word = $FFFF;
  HeapOrg: Pointer = nil;
  HeapPtr: Pointer = nil;
  HeapEnd: Pointer = nil;
  FreeList: Pointer = nil;
  FreeZero: Pointer = nil;
  HeapError: Pointer = nil;
  ExitProc: Pointer = nil;
  ExitCode: Integer = 0;
  ErrorAddr: Pointer = nil;
  PrefixSeg: Word = 0;
  StackLimit: Word = 0;
  InOutRes: Integer = 0;
  RandSeed: LongInt = 0;
  SelectorInc: Word = {$IFDEF DPMI} 8 {$ELSE} $1000 {$ENDIF};
  Seg0040: Word = $0040;
  SegA000: Word = $A000;
  SegB000: Word = $B000;
  SegB800: Word = $B800;
  Test8086: Byte = 2;
  Test8087: Byte = 3;
  FileMode: Byte = 2;
{$IFDEF DPMI}
  { Borland's heap manager could be tuned with these. Ours needs no tuning, and ignores them. }
  HeapList: Word = 0;
  HeapLimit: Word = 1024;
  HeapBlock: Word = 8192;
  HeapAllocFlags: Word = 2;
{$ENDIF}

var
  Input, Output: Text;
  SaveInt00, SaveInt02, SaveInt1B, SaveInt21, SaveInt23, SaveInt24, SaveInt34, SaveInt35, SaveInt36, SaveInt37,
  SaveInt38, SaveInt39, SaveInt3A, SaveInt3B, SaveInt3C, SaveInt3D, SaveInt3E, SaveInt3F, SaveInt75: Pointer;

function MemAvail: LongInt; builtin mem_avail;
function MaxAvail: LongInt; builtin max_avail;
procedure Randomize; builtin randomize;
function ParamCount: Integer; builtin param_count;
function ParamStr(Index: Integer): string; builtin param_str;
function IOResult: Integer; builtin io_result;
procedure ChDir(const Path: string); builtin ch_dir checked;
procedure MkDir(const Path: string); builtin mk_dir checked;
procedure RmDir(const Path: string); builtin rm_dir checked;

implementation

function OpenText(var F): Integer; builtin driver_open;
function ReadText(var F): Integer; builtin driver_read;
function WriteText(var F): Integer; builtin driver_write;
function CloseText(var F): Integer; builtin driver_close;

{ A program may call these through a TextRec or HeapError, so they need addresses. }
function DriverOpen(var F): Integer; far; begin DriverOpen := OpenText(F) end;
function DriverRead(var F): Integer; far; begin DriverRead := ReadText(F) end;
function DriverWrite(var F): Integer; far; begin DriverWrite := WriteText(F) end;
function DriverClose(var F): Integer; far; begin DriverClose := CloseText(F) end;
function DefaultHeapError(Size: Word): Integer; far; begin DefaultHeapError := 0 end;

end.
