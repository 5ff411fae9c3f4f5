{ Streams, collections, resource files and string lists, with the fields and stream formats of Turbo Vision's unit. }
{$S-,R-,Q-,I-,X+,T-,B-,V-,P-}
unit Objects;

interface

const
  stCreate = $3C00; stOpenRead = $3D00; stOpenWrite = $3D01; stOpen = $3D02;

  stOk = 0; stError = -1; stInitError = -2; stReadError = -3; stWriteError = -4; stGetError = -5; stPutError = -6;

  MaxCollectionSize = 65520 div SizeOf(Pointer);
  coIndexError = -1; coOverflow = -2;

  vmtHeaderSize = 8;

type
  WordRec = record Lo, Hi: Byte end;
  LongRec = record Lo, Hi: Word end;
  PtrRec = record Ofs, Seg: Word end;

  PString = ^string;
  PCharSet = ^TCharSet;
  TCharSet = set of Char;
  PByteArray = ^TByteArray;
  TByteArray = array[0..32767] of Byte;
  PWordArray = ^TWordArray;
  TWordArray = array[0..16383] of Word;
  FNameStr = string[79];

  PObject = ^TObject;
  TObject = object
    constructor Init;
    procedure Free;
    destructor Done; virtual;
  end;

  PStreamRec = ^TStreamRec;
  TStreamRec = record
    ObjType, VmtLink: Word;
    Load, Store: Pointer;
    Next: Word
  end;

  PStream = ^TStream;
  TStream = object(TObject)
    Status, ErrorInfo: Integer;
    constructor Init;
    procedure CopyFrom(var S: TStream; Count: LongInt);
    procedure Error(Code, Info: Integer); virtual;
    procedure Flush; virtual;
    function Get: PObject;
    function GetPos: LongInt; virtual;
    function GetSize: LongInt; virtual;
    procedure Put(P: PObject);
    procedure Read(var Buf; Count: Word); virtual;
    function ReadStr: PString;
    procedure Reset;
    procedure Seek(Pos: LongInt); virtual;
    function StrRead: PChar;
    procedure StrWrite(P: PChar);
    procedure Truncate; virtual;
    procedure Write(var Buf; Count: Word); virtual;
    procedure WriteStr(P: PString);
  end;

  PDosStream = ^TDosStream;
  TDosStream = object(TStream)
    Handle: Word;
    constructor Init(FileName: FNameStr; Mode: Word);
    destructor Done; virtual;
    function GetPos: LongInt; virtual;
    function GetSize: LongInt; virtual;
    procedure Read(var Buf; Count: Word); virtual;
    procedure Seek(Pos: LongInt); virtual;
    procedure Truncate; virtual;
    procedure Write(var Buf; Count: Word); virtual;
  end;

  { Bytes from BufPtr up to BufEnd have yet to be read. If BufEnd is 0, those before BufPtr have yet to be written. }
  PBufStream = ^TBufStream;
  TBufStream = object(TDosStream)
    Buffer: Pointer;
    BufSize, BufPtr, BufEnd: Word;
    constructor Init(FileName: FNameStr; Mode, Size: Word);
    destructor Done; virtual;
    procedure Flush; virtual;
    function GetPos: LongInt; virtual;
    function GetSize: LongInt; virtual;
    procedure Read(var Buf; Count: Word); virtual;
    procedure Seek(Pos: LongInt); virtual;
    procedure Truncate; virtual;
    procedure Write(var Buf; Count: Word); virtual;
  end;

  PEmsStream = ^TEmsStream;
  TEmsStream = object(TStream)
    Handle, PageCount: Word;
    Size, Position: LongInt;
    constructor Init(MinSize, MaxSize: LongInt);
    destructor Done; virtual;
    function GetPos: LongInt; virtual;
    function GetSize: LongInt; virtual;
    procedure Read(var Buf; Count: Word); virtual;
    procedure Seek(Pos: LongInt); virtual;
    procedure Truncate; virtual;
    procedure Write(var Buf; Count: Word); virtual;
  end;

  { SegList has a whole pointer for each block, so that it serves in protected mode too. }
  PMemoryStream = ^TMemoryStream;
  TMemoryStream = object(TStream)
    SegCount: Integer;
    SegList: PWordArray;
    CurSeg, BlockSize: Integer;
    Size, Position: LongInt;
    constructor Init(ALimit: LongInt; ABlockSize: Word);
    destructor Done; virtual;
    function GetPos: LongInt; virtual;
    function GetSize: LongInt; virtual;
    procedure Read(var Buf; Count: Word); virtual;
    procedure Seek(Pos: LongInt); virtual;
    procedure Truncate; virtual;
    procedure Write(var Buf; Count: Word); virtual;
  end;

  PItemList = ^TItemList;
  TItemList = array[0..MaxCollectionSize - 1] of Pointer;

  PCollection = ^TCollection;
  TCollection = object(TObject)
    Items: PItemList;
    Count, Limit, Delta: Integer;
    constructor Init(ALimit, ADelta: Integer);
    constructor Load(var S: TStream);
    destructor Done; virtual;
    function At(Index: Integer): Pointer;
    procedure AtDelete(Index: Integer);
    procedure AtFree(Index: Integer);
    procedure AtInsert(Index: Integer; Item: Pointer);
    procedure AtPut(Index: Integer; Item: Pointer);
    procedure Delete(Item: Pointer);
    procedure DeleteAll;
    procedure Error(Code, Info: Integer); virtual;
    function FirstThat(Test: Pointer): Pointer;
    procedure ForEach(Action: Pointer);
    procedure Free(Item: Pointer);
    procedure FreeAll;
    procedure FreeItem(Item: Pointer); virtual;
    function GetItem(var S: TStream): Pointer; virtual;
    function IndexOf(Item: Pointer): Integer; virtual;
    procedure Insert(Item: Pointer); virtual;
    function LastThat(Test: Pointer): Pointer;
    procedure Pack;
    procedure PutItem(var S: TStream; Item: Pointer); virtual;
    procedure SetLimit(ALimit: Integer); virtual;
    procedure Store(var S: TStream);
  end;

  PSortedCollection = ^TSortedCollection;
  TSortedCollection = object(TCollection)
    Duplicates: Boolean;
    constructor Init(ALimit, ADelta: Integer);
    constructor Load(var S: TStream);
    function Compare(Key1, Key2: Pointer): Integer; virtual;
    function IndexOf(Item: Pointer): Integer; virtual;
    procedure Insert(Item: Pointer); virtual;
    function KeyOf(Item: Pointer): Pointer; virtual;
    function Search(Key: Pointer; var Index: Integer): Boolean; virtual;
    procedure Store(var S: TStream);
  end;

  PStringCollection = ^TStringCollection;
  TStringCollection = object(TSortedCollection)
    function Compare(Key1, Key2: Pointer): Integer; virtual;
    procedure FreeItem(Item: Pointer); virtual;
    function GetItem(var S: TStream): Pointer; virtual;
    procedure PutItem(var S: TStream; Item: Pointer); virtual;
  end;

  PStrCollection = ^TStrCollection;
  TStrCollection = object(TSortedCollection)
    function Compare(Key1, Key2: Pointer): Integer; virtual;
    procedure FreeItem(Item: Pointer); virtual;
    function GetItem(var S: TStream): Pointer; virtual;
    procedure PutItem(var S: TStream; Item: Pointer); virtual;
  end;

  PResourceCollection = ^TResourceCollection;
  TResourceCollection = object(TStringCollection)
    procedure FreeItem(Item: Pointer); virtual;
    function GetItem(var S: TStream): Pointer; virtual;
    function KeyOf(Item: Pointer): Pointer; virtual;
    procedure PutItem(var S: TStream; Item: Pointer); virtual;
  end;

  PResourceFile = ^TResourceFile;
  TResourceFile = object(TObject)
    Stream: PStream;
    Modified: Boolean;
    constructor Init(AStream: PStream);
    destructor Done; virtual;
    function Count: Integer;
    procedure Delete(Key: string);
    procedure Flush;
    function Get(Key: string): PObject;
    function KeyAt(I: Integer): string;
    procedure Put(Item: PObject; Key: string);
    function SwitchTo(AStream: PStream; Pack: Boolean): PStream;
  private
    Start: LongInt;      { of the header, in the stream }
    IndexStart: LongInt; { from the header; it follows the last item }
    Index: TResourceCollection;
  end;

  { Count strings, whose keys go up from Key. }
  TStrIndexRec = record Key, Count, Offset: Word end;
  PStrIndex = ^TStrIndex;
  TStrIndex = array[0..9999] of TStrIndexRec;

  PStringList = ^TStringList;
  TStringList = object(TObject)
    constructor Load(var S: TStream);
    destructor Done; virtual;
    function Get(Key: Word): string;
  private
    Source: PStream;
    Start: LongInt;
    RunCount: Word;
    Runs: PStrIndex;
  end;

  PStrListMaker = ^TStrListMaker;
  TStrListMaker = object(TObject)
    constructor Init(AStrSize, AIndexSize: Word);
    destructor Done; virtual;
    procedure Put(Key: Word; S: string);
    procedure Store(var S: TStream);
  private
    TextUsed, TextRoom: Word;
    Characters: PChar;
    RunCount, RunRoom: Word;
    Runs: PStrIndex;
    OpenRun: TStrIndexRec;
  end;

  TPoint = object
    X, Y: Integer;
  end;

  TRect = object
    A, B: TPoint;
    procedure Assign(XA, YA, XB, YB: Integer);
    procedure Copy(R: TRect);
    procedure Move(ADX, ADY: Integer);
    procedure Grow(ADX, ADY: Integer);
    procedure Intersect(R: TRect);
    procedure Union(R: TRect);
    function Contains(P: TPoint): Boolean;
    function Equals(R: TRect): Boolean;
    function Empty: Boolean;
  end;

function NewStr(const S: string): PString;
procedure DisposeStr(P: PString);
function LongMul(X, Y: Integer): LongInt;
function LongDiv(X: LongInt; Y: Integer): Integer;
procedure RegisterType(var S: TStreamRec);
procedure RegisterObjects;
procedure Abstract;

const
  StreamError: Pointer = nil;
  EmsCurHandle: Word = $FFFF;
  EmsCurPage: Word = $FFFF;

const
  RCollection: TStreamRec = (
    ObjType: 50; VmtLink: Ofs(TypeOf(TCollection)^); Load: @TCollection.Load; Store: @TCollection.Store);
const
  RStringCollection: TStreamRec = (
    ObjType: 51; VmtLink: Ofs(TypeOf(TStringCollection)^);
    Load: @TStringCollection.Load; Store: @TStringCollection.Store);
const
  RStrCollection: TStreamRec = (
    ObjType: 69; VmtLink: Ofs(TypeOf(TStrCollection)^); Load: @TStrCollection.Load; Store: @TStrCollection.Store);
const
  RStringList: TStreamRec = (ObjType: 52; VmtLink: Ofs(TypeOf(TStringList)^); Load: @TStringList.Load; Store: nil);
const
  RStrListMaker: TStreamRec = (
    ObjType: 52; VmtLink: Ofs(TypeOf(TStrListMaker)^); Load: nil; Store: @TStrListMaker.Store);

implementation

uses Dos, Strings;

function CallLocal(Routine, Item: Pointer): Byte; builtin call_local;

const
  Registered: Word = 0; { the offset of the newest TStreamRec in the data segment }

function Lesser(A, B: LongInt): LongInt; begin if A < B then Lesser := A else Lesser := B end;
function Greater(A, B: LongInt): LongInt; begin if A > B then Greater := A else Greater := B end;

function NewStr(const S: string): PString;
var P: PString;
begin
  P := nil;
  if S <> '' then GetMem(P, Length(S) + 1);
  if P <> nil then Move(S, P^, Length(S) + 1);
  NewStr := P
end;

procedure DisposeStr(P: PString); begin if P <> nil then FreeMem(P, Length(P^) + 1) end;
function LongMul(X, Y: Integer): LongInt; begin LongMul := LongInt(X) * Y end;
function LongDiv(X: LongInt; Y: Integer): Integer; begin LongDiv := X div Y end;
procedure Abstract; begin RunError(211) end;

{ Field 0 is ObjType, and 1 is VmtLink. }
function FindRegistration(Field: Integer; Value: Word): PStreamRec;
var Rec: PStreamRec;
begin
  Rec := Ptr(DSeg, Registered);
  while (Ofs(Rec^) <> 0) and (PWordArray(Rec)^[Field] <> Value) do Rec := Ptr(DSeg, Rec^.Next);
  if Ofs(Rec^) = 0 then FindRegistration := nil else FindRegistration := Rec
end;

procedure RegisterType(var S: TStreamRec);
begin
  if (Seg(S) <> DSeg) or (S.ObjType = 0) or (FindRegistration(0, S.ObjType) <> nil) then RunError(212);
  S.Next := Registered;
  Registered := Ofs(S)
end;

procedure RegisterObjects;
begin
  RegisterType(RCollection);
  RegisterType(RStringCollection);
  RegisterType(RStrCollection)
end;

{ TObject }

constructor TObject.Init;
begin
  FillChar(PByteArray(@Self)^[SizeOf(TObject)], SizeOf(Self) - SizeOf(TObject), 0)
end;

procedure TObject.Free; begin Dispose(PObject(@Self), Done) end;
destructor TObject.Done; begin end;

{ TStream }

constructor TStream.Init; begin inherited Init end;
procedure TStream.Flush; begin end;
function TStream.GetPos: LongInt; begin Abstract; GetPos := -1 end;
function TStream.GetSize: LongInt; begin Abstract; GetSize := -1 end;
procedure TStream.Read(var Buf; Count: Word); begin Abstract end;
procedure TStream.Seek(Pos: LongInt); begin Abstract end;
procedure TStream.Truncate; begin Abstract end;
procedure TStream.Write(var Buf; Count: Word); begin Abstract end;
procedure TStream.Reset; begin Status := stOk; ErrorInfo := 0 end;

procedure TStream.CopyFrom(var S: TStream; Count: LongInt);
var Bytes: array[0..1023] of Byte; Run: Word;
begin
  while Count > 0 do begin
    Run := Lesser(Count, SizeOf(Bytes));
    S.Read(Bytes, Run);
    Write(Bytes, Run);
    Dec(Count, Run)
  end
end;

procedure TStream.Error(Code, Info: Integer);
type Handler = procedure(var S: TStream);
begin
  Status := Code;
  ErrorInfo := Info;
  if StreamError <> nil then Handler(StreamError)(Self)
end;

{ A constructor that is given a VMT and no object makes one on the heap. }
function TStream.Get: PObject;
type Loader = function(var S: TStream; VmtLink: Word; Target: Pointer): Pointer;
var Number: Word; Rec: PStreamRec;
begin
  Get := nil;
  Read(Number, SizeOf(Number));
  if Number = 0 then Exit;
  Rec := FindRegistration(0, Number);
  if Rec = nil then Error(stGetError, Number) else Get := Loader(Rec^.Load)(Self, Rec^.VmtLink, nil)
end;

procedure TStream.Put(P: PObject);
type Storer = procedure(var S: TStream; Source: Pointer);
var Number: Word; Rec: PStreamRec;
begin
  Number := 0;
  if P <> nil then begin
    Rec := FindRegistration(1, PWordArray(P)^[0]);
    if Rec = nil then begin
      Error(stPutError, PWordArray(P)^[0]);
      Exit
    end;
    Number := Rec^.ObjType
  end;
  Write(Number, SizeOf(Number));
  if P <> nil then Storer(Rec^.Store)(Self, P)
end;

function TStream.ReadStr: PString;
var S: string;
begin
  Read(S[0], 1);
  if S <> '' then Read(S[1], Length(S));
  ReadStr := NewStr(S)
end;

procedure TStream.WriteStr(P: PString);
var Nothing: Byte;
begin
  Nothing := 0;
  if P = nil then Write(Nothing, 1) else Write(P^, Length(P^) + 1)
end;

function TStream.StrRead: PChar;
var Size: Word; P: PChar;
begin
  Read(Size, SizeOf(Size));
  P := nil;
  if Size > 0 then begin
    GetMem(P, Size + 1);
    Read(P^, Size);
    P[Size] := #0
  end;
  StrRead := P
end;

procedure TStream.StrWrite(P: PChar);
var Size: Word;
begin
  if P = nil then Size := 0 else Size := StrLen(P);
  Write(Size, SizeOf(Size));
  if P <> nil then Write(P^, Size)
end;

{ TDosStream }

const
  DosClose = $3E00; DosRead = $3F00; DosWrite = $4000; DosSeek = $4200; DosSeekBy = $4201; DosSeekFromEnd = $4202;

{ Returns DX:AX, or -1 if the stream is in error, now or already. }
function CallDos(var S: TDosStream; Service: Word; Count: Word; Address: Pointer): LongInt;
var R: Registers;
begin
  CallDos := -1;
  if S.Status <> stOk then Exit;
  R.AX := Service;
  R.BX := S.Handle;
  R.CX := Count;
  R.DS := Seg(Address^);
  R.DX := Ofs(Address^);
  MsDos(R);
  if R.Flags and FCarry <> 0 then
    S.Error(stError, R.AX)
  else if Hi(Service) = Hi(DosSeek) then
    CallDos := LongInt(R.DX) shl 16 + R.AX
  else
    CallDos := R.AX
end;

function MovePosition(var S: TDosStream; Service: Word; Distance: LongInt): LongInt;
begin
  MovePosition := CallDos(S, Service, LongRec(Distance).Hi, Ptr(0, LongRec(Distance).Lo))
end;

constructor TDosStream.Init(FileName: FNameStr; Mode: Word);
var R: Registers; Name: array[0..SizeOf(FNameStr)] of Char;
begin
  inherited Init;
  StrPCopy(Name, FileName);
  R.AX := Mode;
  R.CX := 0;
  R.DS := Seg(Name);
  R.DX := Ofs(Name);
  MsDos(R);
  Handle := $FFFF;
  if R.Flags and FCarry <> 0 then Error(stInitError, R.AX) else Handle := R.AX
end;

destructor TDosStream.Done;
var R: Registers;
begin
  R.AX := DosClose;
  R.BX := Handle;
  if Handle <> $FFFF then MsDos(R)
end;

function TDosStream.GetPos: LongInt; begin GetPos := MovePosition(Self, DosSeekBy, 0) end;
procedure TDosStream.Seek(Pos: LongInt); begin MovePosition(Self, DosSeek, Greater(Pos, 0)) end;
procedure TDosStream.Truncate; begin CallDos(Self, DosWrite, 0, nil) end;

function TDosStream.GetSize: LongInt;
var Here: LongInt;
begin
  Here := MovePosition(Self, DosSeekBy, 0);
  GetSize := MovePosition(Self, DosSeekFromEnd, 0);
  MovePosition(Self, DosSeek, Here)
end;

procedure TDosStream.Read(var Buf; Count: Word);
var Moved: LongInt;
begin
  Moved := CallDos(Self, DosRead, Count, @Buf);
  if (Moved >= 0) and (Moved < Count) then Error(stReadError, 0);
  if Moved < Count then FillChar(Buf, Count, 0)
end;

{ To DOS, a write of nothing would cut the file short. }
procedure TDosStream.Write(var Buf; Count: Word);
var Moved: LongInt;
begin
  if Count = 0 then Exit;
  Moved := CallDos(Self, DosWrite, Count, @Buf);
  if (Moved >= 0) and (Moved < Count) then Error(stWriteError, 0)
end;

{ TBufStream }

constructor TBufStream.Init(FileName: FNameStr; Mode, Size: Word);
begin
  inherited Init(FileName, Mode);
  BufSize := Size;
  if Size = 0 then Error(stInitError, 0) else GetMem(Buffer, Size)
end;

destructor TBufStream.Done;
begin
  TBufStream.Flush;
  inherited Done;
  if Buffer <> nil then FreeMem(Buffer, BufSize)
end;

procedure TBufStream.Flush;
begin
  if Status <> stOk then Exit;
  if BufEnd = 0 then
    TDosStream.Write(Buffer^, BufPtr)
  else if BufPtr < BufEnd then
    MovePosition(Self, DosSeekBy, LongInt(BufPtr) - BufEnd);
  BufPtr := 0;
  BufEnd := 0
end;

function TBufStream.GetPos: LongInt;
var InFile: LongInt;
begin
  InFile := inherited GetPos;
  if InFile < 0 then GetPos := InFile else GetPos := InFile - BufEnd + BufPtr
end;

function TBufStream.GetSize: LongInt; begin TBufStream.Flush; GetSize := inherited GetSize end;
procedure TBufStream.Truncate; begin TBufStream.Flush; inherited Truncate end;

procedure TBufStream.Seek(Pos: LongInt);
var InBuffer: LongInt;
begin
  if BufEnd > 0 then InBuffer := Pos - (inherited GetPos - BufEnd) else InBuffer := -1;
  if (Status = stOk) and (InBuffer >= 0) and (InBuffer < BufEnd) then
    BufPtr := InBuffer
  else begin
    TBufStream.Flush;
    inherited Seek(Pos)
  end
end;

procedure TBufStream.Read(var Buf; Count: Word);
var Moved, Run: Word;
begin
  Moved := 0;
  while (Status = stOk) and (Moved < Count) do begin
    if BufPtr >= BufEnd then begin
      TBufStream.Flush;
      BufEnd := Greater(CallDos(Self, DosRead, BufSize, Buffer), 0);
      if (Status = stOk) and (BufEnd = 0) then Error(stReadError, 0);
      if BufEnd = 0 then Break
    end;
    Run := Lesser(Count - Moved, BufEnd - BufPtr);
    Move(PChar(Buffer)[BufPtr], PChar(@Buf)[Moved], Run);
    Inc(BufPtr, Run);
    Inc(Moved, Run)
  end;
  if Moved < Count then FillChar(Buf, Count, 0)
end;

procedure TBufStream.Write(var Buf; Count: Word);
var Moved, Run: Word;
begin
  Moved := 0;
  while (Status = stOk) and (Moved < Count) do
    if (BufEnd > 0) or (BufPtr = BufSize) then
      TBufStream.Flush
    else begin
      Run := Lesser(Count - Moved, BufSize - BufPtr);
      Move(PChar(@Buf)[Moved], PChar(Buffer)[BufPtr], Run);
      Inc(BufPtr, Run);
      Inc(Moved, Run)
    end
end;

{ What the two streams in memory share. Their bytes lie in blocks of one size. }

type
  { Returns nil after an error. }
  BlockFinder = function(var S: TStream; Number: Word): PChar;

procedure MoveBlocks(var S: TStream; var Position: LongInt; BlockSize: Word; Find: BlockFinder;
                     Bytes: PChar; Count: Word; Writes: Boolean);
var Block: PChar; Offset, Run: Word;
begin
  while Count > 0 do begin
    Block := Find(S, Position div BlockSize);
    if Block = nil then Exit;
    Offset := Position mod BlockSize;
    Run := Lesser(Count, BlockSize - Offset);
    if Writes then Move(Bytes^, Block[Offset], Run) else Move(Block[Offset], Bytes^, Run);
    Inc(Position, Run);
    Inc(Bytes, Run);
    Dec(Count, Run)
  end
end;

function CanRead(var S: TStream; Left: LongInt; var Buf; Count: Word): Boolean;
begin
  CanRead := True;
  if (S.Status = stOk) and (Count <= Left) then Exit;
  if S.Status = stOk then S.Error(stReadError, 0);
  FillChar(Buf, Count, 0);
  CanRead := False
end;

function UnlessInError(var S: TStream; Value: LongInt): LongInt;
begin
  if S.Status = stOk then UnlessInError := Value else UnlessInError := -1
end;

function BlocksFor(Bytes: LongInt; BlockSize: Word): LongInt;
begin
  BlocksFor := Greater(Bytes, 0) div BlockSize + Ord(Bytes mod BlockSize > 0)
end;

{ TEmsStream }

const
  EmsPageSize = $4000;
  EmsGetFrame = $4100; EmsAllocate = $4300; EmsMap = $4400; EmsRelease = $4500; EmsReallocate = $5100;
  EmsFrame: Word = 0;

{ Returns the driver's status. }
function CallEms(Service: Word; var BX, DX: Word): Byte;
var R: Registers;
begin
  R.AX := Service;
  R.BX := BX;
  R.DX := DX;
  Intr($67, R);
  BX := R.BX;
  DX := R.DX;
  CallEms := R.AH
end;

function FindEmsPage(var S: TStream; Number: Word): PChar; far;
var Handle: Word; Failure: Byte;
begin
  Handle := PEmsStream(@S)^.Handle;
  FindEmsPage := Ptr(EmsFrame, 0);
  if (Handle = EmsCurHandle) and (Number = EmsCurPage) then Exit;
  EmsCurHandle := Handle;
  EmsCurPage := Number;
  Failure := CallEms(EmsMap, Number, Handle);
  if Failure = 0 then Exit;
  EmsCurHandle := $FFFF;
  FindEmsPage := nil;
  S.Error(stError, Failure)
end;

{ The driver can enlarge a handle, so MaxSize is not needed. }
constructor TEmsStream.Init(MinSize, MaxSize: LongInt);
var Driver: Pointer; Pages, Given: Word; Failure: Integer;
begin
  inherited Init;
  Handle := $FFFF;
  GetIntVec($67, Driver);
  Pages := Lesser(Greater(BlocksFor(MinSize, EmsPageSize), 1), $FFFF);
  Given := 0;
  if Driver = nil then Failure := -1 else Failure := CallEms(EmsGetFrame, EmsFrame, Given);
  if Failure = 0 then Failure := CallEms(EmsAllocate, Pages, Given);
  if Failure <> 0 then begin
    Error(stInitError, Failure);
    Exit
  end;
  Handle := Given;
  PageCount := Pages
end;

destructor TEmsStream.Done;
begin
  if Handle = $FFFF then Exit;
  EmsCurHandle := $FFFF;
  CallEms(EmsRelease, PageCount, Handle)
end;

function TEmsStream.GetPos: LongInt; begin GetPos := UnlessInError(Self, Position) end;
function TEmsStream.GetSize: LongInt; begin GetSize := UnlessInError(Self, Size) end;
procedure TEmsStream.Seek(Pos: LongInt); begin if Status = stOk then Position := Greater(Pos, 0) end;

procedure TEmsStream.Read(var Buf; Count: Word);
begin
  if CanRead(Self, Size - Position, Buf, Count) then
    MoveBlocks(Self, Position, EmsPageSize, FindEmsPage, @Buf, Count, False)
end;

function ResizeEms(var S: TEmsStream; Bytes: LongInt): Byte;
var Pages: Word; Failure: Byte;
begin
  Pages := Lesser(BlocksFor(Bytes, EmsPageSize), $FFFF);
  EmsCurHandle := $FFFF;
  Failure := CallEms(EmsReallocate, Pages, S.Handle);
  if Failure = 0 then S.PageCount := Pages;
  ResizeEms := Failure
end;

procedure TEmsStream.Truncate;
begin
  if (Status = stOk) and (ResizeEms(Self, Position) = 0) then Size := Position
end;

procedure TEmsStream.Write(var Buf; Count: Word);
var Failure: Byte;
begin
  if Status <> stOk then Exit;
  Failure := 0;
  if BlocksFor(Position + Count, EmsPageSize) > PageCount then Failure := ResizeEms(Self, Position + Count);
  if Failure <> 0 then begin
    Error(stWriteError, Failure);
    Exit
  end;
  MoveBlocks(Self, Position, EmsPageSize, FindEmsPage, @Buf, Count, True);
  Size := Greater(Size, Position)
end;

{ TMemoryStream }

function FindMemoryBlock(var S: TStream; Number: Word): PChar; far;
begin
  PMemoryStream(@S)^.CurSeg := Number;
  FindMemoryBlock := PItemList(PMemoryStream(@S)^.SegList)^[Number]
end;

{ Returns False if the heap cannot give that much. The list has a size that is a power of two, so it seldom moves. }
function ResizeMemory(var S: TMemoryStream; Bytes: LongInt): Boolean;

  function ListSize(Count: Word): Word;
  var Size: LongInt;
  begin
    Size := 8 * Ord(Count > 0);
    while Size < SizeOf(Pointer) * LongInt(Count) do Size := 2 * Size;
    ListSize := Lesser(Size, SizeOf(TItemList))
  end;

  function SetCount(Count: Word): Boolean;
  var List: Pointer; Old, New: Word;
  begin
    Old := ListSize(S.SegCount);
    New := ListSize(Count);
    SetCount := False;
    if (New > Old) and (MaxAvail < New) then Exit;
    if New <> Old then begin
      GetMem(List, New);
      Move(S.SegList^, List^, Lesser(Old, New));
      if Old > 0 then FreeMem(S.SegList, Old);
      S.SegList := List
    end;
    S.SegCount := Count;
    SetCount := True
  end;

var Wanted: LongInt; Block: Pointer;
begin
  Wanted := BlocksFor(Bytes, S.BlockSize);
  ResizeMemory := False;
  if Wanted > MaxCollectionSize then Exit;
  while S.SegCount < Wanted do begin
    if MaxAvail < Word(S.BlockSize) then Exit;
    GetMem(Block, Word(S.BlockSize));
    if not SetCount(S.SegCount + 1) then begin
      FreeMem(Block, Word(S.BlockSize));
      Exit
    end;
    FillChar(Block^, Word(S.BlockSize), 0);
    PItemList(S.SegList)^[S.SegCount - 1] := Block
  end;
  while S.SegCount > Wanted do begin
    FreeMem(PItemList(S.SegList)^[S.SegCount - 1], Word(S.BlockSize));
    SetCount(S.SegCount - 1)
  end;
  ResizeMemory := True
end;

constructor TMemoryStream.Init(ALimit: LongInt; ABlockSize: Word);
begin
  inherited Init;
  if ABlockSize = 0 then BlockSize := 2048 else BlockSize := ABlockSize;
  if ResizeMemory(Self, ALimit) then Size := Greater(ALimit, 0) else Error(stInitError, 0)
end;

destructor TMemoryStream.Done; begin ResizeMemory(Self, 0) end;
function TMemoryStream.GetPos: LongInt; begin GetPos := UnlessInError(Self, Position) end;
function TMemoryStream.GetSize: LongInt; begin GetSize := UnlessInError(Self, Size) end;
procedure TMemoryStream.Seek(Pos: LongInt); begin if Status = stOk then Position := Greater(Pos, 0) end;

procedure TMemoryStream.Read(var Buf; Count: Word);
begin
  if CanRead(Self, Size - Position, Buf, Count) then
    MoveBlocks(Self, Position, BlockSize, FindMemoryBlock, @Buf, Count, False)
end;

procedure TMemoryStream.Truncate;
begin
  if Status <> stOk then Exit;
  if ResizeMemory(Self, Position) then Size := Position else Error(stError, 0)
end;

procedure TMemoryStream.Write(var Buf; Count: Word);
begin
  if Status <> stOk then Exit;
  if (BlocksFor(Position + Count, BlockSize) > SegCount) and not ResizeMemory(Self, Position + Count) then begin
    Error(stWriteError, 0);
    Exit
  end;
  MoveBlocks(Self, Position, BlockSize, FindMemoryBlock, @Buf, Count, True);
  Size := Greater(Size, Position)
end;

{ TCollection }

constructor TCollection.Init(ALimit, ADelta: Integer);
begin
  inherited Init;
  Delta := ADelta;
  SetLimit(ALimit)
end;

constructor TCollection.Load(var S: TStream);
var Stored: record Count, Limit, Delta: Integer end; I: Integer;
begin
  S.Read(Stored, SizeOf(Stored));
  Items := nil;
  Count := 0;
  Limit := 0;
  Delta := Stored.Delta;
  SetLimit(Greater(Stored.Limit, Stored.Count));
  Count := Greater(Lesser(Stored.Count, Limit), 0);
  for I := 0 to Count - 1 do AtPut(I, GetItem(S))
end;

procedure TCollection.Store(var S: TStream);
var I: Integer;
begin
  S.Write(Count, 3 * SizeOf(Integer));
  for I := 0 to Count - 1 do PutItem(S, Items^[I])
end;

destructor TCollection.Done;
begin
  FreeAll;
  SetLimit(0)
end;

function IsIndex(var C: TCollection; Index, Last: Integer): Boolean;
begin
  IsIndex := (Index >= 0) and (Index <= Last);
  if (Index < 0) or (Index > Last) then C.Error(coIndexError, Index)
end;

function TCollection.At(Index: Integer): Pointer;
begin
  if Word(Index) < Word(Count) then At := Items^[Index] else begin
    At := nil;
    Error(coIndexError, Index)
  end
end;

procedure TCollection.AtPut(Index: Integer; Item: Pointer);
begin
  if IsIndex(Self, Index, Count - 1) then Items^[Index] := Item
end;

procedure TCollection.AtDelete(Index: Integer);
begin
  if not IsIndex(Self, Index, Count - 1) then Exit;
  Dec(Count);
  Move(Items^[Index + 1], Items^[Index], (Count - Index) * SizeOf(Pointer))
end;

procedure TCollection.AtInsert(Index: Integer; Item: Pointer);
begin
  if not IsIndex(Self, Index, Count) then Exit;
  if Count = Limit then SetLimit(Lesser(LongInt(Limit) + Delta, MaxInt));
  if Count = Limit then begin
    Error(coOverflow, Count);
    Exit
  end;
  Move(Items^[Index], Items^[Index + 1], (Count - Index) * SizeOf(Pointer));
  Items^[Index] := Item;
  Inc(Count)
end;

procedure TCollection.AtFree(Index: Integer);
var Item: Pointer;
begin
  Item := At(Index);
  AtDelete(Index);
  FreeItem(Item)
end;

procedure TCollection.Delete(Item: Pointer); begin AtDelete(IndexOf(Item)) end;
procedure TCollection.DeleteAll; begin Count := 0 end;
procedure TCollection.Error(Code, Info: Integer); begin RunError(212 - Code) end;
procedure TCollection.Free(Item: Pointer); begin Delete(Item); FreeItem(Item) end;
procedure TCollection.FreeItem(Item: Pointer); begin if Item <> nil then PObject(Item)^.Free end;
function TCollection.GetItem(var S: TStream): Pointer; begin GetItem := S.Get end;
procedure TCollection.PutItem(var S: TStream; Item: Pointer); begin S.Put(Item) end;
procedure TCollection.Insert(Item: Pointer); begin AtInsert(Count, Item) end;

procedure TCollection.FreeAll;
var I: Integer;
begin
  for I := 0 to Count - 1 do FreeItem(At(I));
  Count := 0
end;

{ These three go through the list as it was when they began, whatever the routine does to the collection. }
function TCollection.FirstThat(Test: Pointer): Pointer;
var List: PItemList; I: Integer;
begin
  List := Items;
  for I := 0 to Count - 1 do
    if CallLocal(Test, List^[I]) <> 0 then begin
      FirstThat := List^[I];
      Exit
    end;
  FirstThat := nil
end;

function TCollection.LastThat(Test: Pointer): Pointer;
var List: PItemList; I: Integer;
begin
  List := Items;
  for I := Count - 1 downto 0 do
    if CallLocal(Test, List^[I]) <> 0 then begin
      LastThat := List^[I];
      Exit
    end;
  LastThat := nil
end;

procedure TCollection.ForEach(Action: Pointer);
var List: PItemList; I: Integer;
begin
  List := Items;
  for I := 0 to Count - 1 do CallLocal(Action, List^[I])
end;

function TCollection.IndexOf(Item: Pointer): Integer;
var I: Integer;
begin
  I := 0;
  while (I < Count) and (Items^[I] <> Item) do Inc(I);
  if I < Count then IndexOf := I else IndexOf := -1
end;

procedure TCollection.Pack;
var I, Kept: Integer;
begin
  Kept := 0;
  for I := 0 to Count - 1 do
    if Items^[I] <> nil then begin
      Items^[Kept] := Items^[I];
      Inc(Kept)
    end;
  Count := Kept
end;

procedure TCollection.SetLimit(ALimit: Integer);
var List: PItemList;
begin
  ALimit := Lesser(Greater(ALimit, Count), MaxCollectionSize);
  if ALimit = Limit then Exit;
  List := nil;
  if ALimit > 0 then GetMem(List, ALimit * SizeOf(Pointer));
  if (ALimit > 0) and (List = nil) then Exit;
  if Count > 0 then Move(Items^, List^, Count * SizeOf(Pointer));
  if Limit > 0 then FreeMem(Items, Limit * SizeOf(Pointer));
  Items := List;
  Limit := ALimit
end;

{ TSortedCollection }

constructor TSortedCollection.Init(ALimit, ADelta: Integer); begin inherited Init(ALimit, ADelta) end;
constructor TSortedCollection.Load(var S: TStream); begin inherited Load(S); S.Read(Duplicates, 1) end;
procedure TSortedCollection.Store(var S: TStream); begin inherited Store(S); S.Write(Duplicates, 1) end;
function TSortedCollection.Compare(Key1, Key2: Pointer): Integer; begin Abstract; Compare := 0 end;
function TSortedCollection.KeyOf(Item: Pointer): Pointer; begin KeyOf := Item end;

function TSortedCollection.IndexOf(Item: Pointer): Integer;
var I: Integer;
begin
  IndexOf := -1;
  if not Search(KeyOf(Item), I) then Exit;
  while Duplicates and (I < Count) and (Items^[I] <> Item) do Inc(I);
  if I < Count then IndexOf := I
end;

procedure TSortedCollection.Insert(Item: Pointer);
var I: Integer;
begin
  if not Search(KeyOf(Item), I) or Duplicates then AtInsert(I, Item)
end;

{ Among duplicates it finds the first. }
function TSortedCollection.Search(Key: Pointer; var Index: Integer): Boolean;
var First, Last, Middle, Order: Integer;
begin
  Search := False;
  First := 0;
  Last := Count - 1;
  while First <= Last do begin
    Middle := (First + Last) div 2;
    Order := Compare(KeyOf(Items^[Middle]), Key);
    if Order < 0 then First := Middle + 1 else Last := Middle - 1;
    if Order = 0 then Search := True;
    if (Order = 0) and not Duplicates then First := Middle
  end;
  Index := First
end;

{ TStringCollection. NewStr gives nil for an empty string. }

function TStringCollection.Compare(Key1, Key2: Pointer): Integer;
var A: PString absolute Key1; B: PString absolute Key2; I, Shorter: Integer;
begin
  if (A = nil) or (B = nil) then begin
    Compare := Ord(A <> nil) - Ord(B <> nil);
    Exit
  end;
  Shorter := Lesser(Length(A^), Length(B^));
  I := 1;
  while (I <= Shorter) and (A^[I] = B^[I]) do Inc(I);
  if I > Shorter then I := 0;
  Compare := Ord(A^[I]) - Ord(B^[I])
end;

procedure TStringCollection.FreeItem(Item: Pointer); begin DisposeStr(Item) end;
function TStringCollection.GetItem(var S: TStream): Pointer; begin GetItem := S.ReadStr end;
procedure TStringCollection.PutItem(var S: TStream; Item: Pointer); begin S.WriteStr(Item) end;

{ TStrCollection }

function TStrCollection.Compare(Key1, Key2: Pointer): Integer; begin Compare := StrComp(Key1, Key2) end;
procedure TStrCollection.FreeItem(Item: Pointer); begin StrDispose(Item) end;
function TStrCollection.GetItem(var S: TStream): Pointer; begin GetItem := S.StrRead end;
procedure TStrCollection.PutItem(var S: TStream; Item: Pointer); begin S.StrWrite(Item) end;

{ TResourceCollection }

type
  Extent = record Start, Size: LongInt end;
  PEntry = ^Entry;
  Entry = record Place: Extent; Key: string end; { only as long as its key needs }

function EntrySize(const Key: string): Word; begin EntrySize := SizeOf(Extent) + 1 + Length(Key) end;

function CopyOfEntry(const Source: Entry): PEntry;
var Item: PEntry;
begin
  GetMem(Item, EntrySize(Source.Key));
  Move(Source, Item^, EntrySize(Source.Key));
  CopyOfEntry := Item
end;

procedure TResourceCollection.FreeItem(Item: Pointer); begin FreeMem(Item, EntrySize(PEntry(Item)^.Key)) end;
function TResourceCollection.KeyOf(Item: Pointer): Pointer; begin KeyOf := @PEntry(Item)^.Key end;

function TResourceCollection.GetItem(var S: TStream): Pointer;
var Stored: Entry;
begin
  S.Read(Stored, EntrySize(''));
  S.Read(Stored.Key[1], Length(Stored.Key));
  GetItem := CopyOfEntry(Stored)
end;

procedure TResourceCollection.PutItem(var S: TStream; Item: Pointer);
begin
  S.Write(Item^, EntrySize(PEntry(Item)^.Key))
end;

{ TResourceFile. It may follow an executable and other sections, such as overlays, whose marks also begin with FB.
  It ends with a link back to its start. }

type
  SectionHeader = record
    case Boolean of
      False: (Mark: array[0..3] of Char; Size: LongInt; IndexStart: LongInt); { Size counts from IndexStart's place }
      True: (Signature, BytesInLastPage, Pages: Word)
  end;

const
  ResourceMark = 'FBPR';
  BackLinkMark = 'FBBL';
  MarkAndSize = 8;
  ExecutableSignature = $5A4D;
  SectionSignature = $4246;

function HasSection(var S: TStream; Start: LongInt; var Header: SectionHeader): Boolean;
begin
  HasSection := False;
  if (Start < 0) or (Start > S.GetSize - MarkAndSize) then Exit;
  S.Seek(Start);
  S.Read(Header, MarkAndSize);
  HasSection := S.Status = stOk
end;

{ Moves Start to the resources, or else past the sections that are there. }
function FindResources(var S: TStream; var Start: LongInt): Boolean;
var Header: SectionHeader; Skipped, Linked: LongInt;
begin
  FindResources := True;
  Skipped := 1;
  while (Skipped > 0) and HasSection(S, Start, Header) do begin
    if Header.Mark = ResourceMark then Exit;
    Skipped := 0;
    if Header.Signature = SectionSignature then Skipped := MarkAndSize + Header.Size;
    if Header.Signature = ExecutableSignature then
      Skipped := LongInt(Header.Pages) * 512 - (-Header.BytesInLastPage and 511);
    Inc(Start, Greater(Skipped, 0))
  end;
  Linked := -1;
  if HasSection(S, S.GetSize - MarkAndSize, Header) and (Header.Mark = BackLinkMark) then
    Linked := S.GetSize - Header.Size;
  if HasSection(S, Linked, Header) and (Header.Mark = ResourceMark) then Start := Linked else FindResources := False
end;

constructor TResourceFile.Init(AStream: PStream);
begin
  inherited Init;
  Stream := AStream;
  Start := Stream^.GetPos;
  IndexStart := SizeOf(SectionHeader);
  if FindResources(Stream^, Start) then begin
    Stream^.Read(IndexStart, SizeOf(IndexStart));
    Stream^.Seek(Start + IndexStart);
    Index.Load(Stream^)
  end else
    Index.Init(0, 8)
end;

destructor TResourceFile.Done;
begin
  Flush;
  Index.Done;
  Stream^.Free
end;

function TResourceFile.Count: Integer; begin Count := Index.Count end;
function TResourceFile.KeyAt(I: Integer): string; begin KeyAt := PEntry(Index.At(I))^.Key end;

procedure TResourceFile.Delete(Key: string);
var I: Integer;
begin
  if not Index.Search(@Key, I) then Exit;
  Index.AtFree(I);
  Modified := True
end;

procedure TResourceFile.Flush;
var Header: SectionHeader;
begin
  if not Modified then Exit;
  Stream^.Seek(Start + IndexStart);
  Index.Store(Stream^);
  Header.Mark := BackLinkMark;
  Header.Size := Stream^.GetPos + MarkAndSize - Start;
  Stream^.Write(Header, MarkAndSize);
  Header.Mark := ResourceMark;
  Dec(Header.Size, MarkAndSize);
  Header.IndexStart := IndexStart;
  Stream^.Seek(Start);
  Stream^.Write(Header, SizeOf(Header));
  Stream^.Flush;
  Modified := False
end;

function TResourceFile.Get(Key: string): PObject;
var I: Integer;
begin
  Get := nil;
  if not Index.Search(@Key, I) then Exit;
  Stream^.Seek(Start + PEntry(Index.At(I))^.Place.Start);
  Get := Stream^.Get
end;

procedure TResourceFile.Put(Item: PObject; Key: string);
var Fresh: Entry; I: Integer;
begin
  Stream^.Seek(Start + IndexStart);
  Stream^.Put(Item);
  Fresh.Key := Key;
  Fresh.Place.Start := IndexStart;
  IndexStart := Stream^.GetPos - Start;
  Fresh.Place.Size := IndexStart - Fresh.Place.Start;
  if Index.Search(@Key, I) then PEntry(Index.At(I))^.Place := Fresh.Place else Index.AtInsert(I, CopyOfEntry(Fresh));
  Modified := True
end;

function TResourceFile.SwitchTo(AStream: PStream; Pack: Boolean): PStream;
var NewStart: LongInt; I: Integer;
begin
  NewStart := AStream^.GetPos;
  if Pack then begin
    IndexStart := SizeOf(SectionHeader);
    AStream^.Seek(NewStart + IndexStart);
    for I := 0 to Index.Count - 1 do
      with PEntry(Index.At(I))^ do begin
        Stream^.Seek(Start + Place.Start);
        AStream^.CopyFrom(Stream^, Place.Size);
        Place.Start := IndexStart;
        Inc(IndexStart, Place.Size)
      end
  end else begin
    Stream^.Seek(Start);
    AStream^.CopyFrom(Stream^, IndexStart)
  end;
  SwitchTo := Stream;
  Stream := AStream;
  Start := NewStart;
  Modified := True
end;

{ TStringList. On a stream: the size of the strings, the strings, the number of runs, and the runs. }

constructor TStringList.Load(var S: TStream);
var TextSize: Word;
begin
  inherited Init;
  Source := @S;
  S.Read(TextSize, SizeOf(TextSize));
  Start := S.GetPos;
  S.Seek(Start + TextSize);
  S.Read(RunCount, SizeOf(RunCount));
  RunCount := Lesser(RunCount, High(TStrIndex) + 1);
  GetMem(Runs, RunCount * SizeOf(TStrIndexRec));
  S.Read(Runs^, RunCount * SizeOf(TStrIndexRec))
end;

destructor TStringList.Done; begin if RunCount > 0 then FreeMem(Runs, RunCount * SizeOf(TStrIndexRec)) end;

function TStringList.Get(Key: Word): string;
var S: string; Run, I: Word;
begin
  Get := '';
  Run := 0;
  while (Run < RunCount) and (Word(Key - Runs^[Run].Key) >= Runs^[Run].Count) do Inc(Run);
  if Run = RunCount then Exit;
  Source^.Seek(Start + Runs^[Run].Offset);
  for I := 0 to Word(Key - Runs^[Run].Key) do begin
    Source^.Read(S[0], 1);
    Source^.Read(S[1], Length(S))
  end;
  Get := S
end;

{ TStrListMaker. Where TP7 would write past the room that Init was given, this is a range error. }

constructor TStrListMaker.Init(AStrSize, AIndexSize: Word);
begin
  inherited Init;
  TextRoom := AStrSize;
  RunRoom := Lesser(AIndexSize, High(TStrIndex) + 1);
  GetMem(Characters, TextRoom);
  GetMem(Runs, RunRoom * SizeOf(TStrIndexRec))
end;

destructor TStrListMaker.Done;
begin
  if RunRoom > 0 then FreeMem(Runs, RunRoom * SizeOf(TStrIndexRec));
  if TextRoom > 0 then FreeMem(Characters, TextRoom)
end;

procedure EndRun(var Maker: TStrListMaker);
begin
  with Maker do begin
    if OpenRun.Count = 0 then Exit;
    if RunCount = RunRoom then RunError(201);
    Runs^[RunCount] := OpenRun;
    Inc(RunCount);
    OpenRun.Count := 0
  end
end;

procedure TStrListMaker.Put(Key: Word; S: string);
const LongestRun = 16;
begin
  if (OpenRun.Count = LongestRun) or (Key <> Word(OpenRun.Key + OpenRun.Count)) then EndRun(Self);
  if OpenRun.Count = 0 then begin
    OpenRun.Key := Key;
    OpenRun.Offset := TextUsed
  end;
  if Length(S) >= TextRoom - TextUsed then RunError(201);
  Move(S, Characters[TextUsed], Length(S) + 1);
  Inc(TextUsed, Length(S) + 1);
  Inc(OpenRun.Count)
end;

procedure TStrListMaker.Store(var S: TStream);
begin
  EndRun(Self);
  S.Write(TextUsed, SizeOf(TextUsed));
  S.Write(Characters^, TextUsed);
  S.Write(RunCount, SizeOf(RunCount));
  S.Write(Runs^, RunCount * SizeOf(TStrIndexRec))
end;

{ TRect }

procedure TRect.Assign(XA, YA, XB, YB: Integer); begin A.X := XA; A.Y := YA; B.X := XB; B.Y := YB end;
procedure TRect.Copy(R: TRect); begin Self := R end;
procedure TRect.Move(ADX, ADY: Integer); begin Assign(A.X + ADX, A.Y + ADY, B.X + ADX, B.Y + ADY) end;
function TRect.Empty: Boolean; begin Empty := (A.X >= B.X) or (A.Y >= B.Y) end;

procedure TRect.Grow(ADX, ADY: Integer);
begin
  Assign(A.X - ADX, A.Y - ADY, B.X + ADX, B.Y + ADY);
  if Empty then Assign(0, 0, 0, 0)
end;

procedure TRect.Intersect(R: TRect);
begin
  Assign(Greater(A.X, R.A.X), Greater(A.Y, R.A.Y), Lesser(B.X, R.B.X), Lesser(B.Y, R.B.Y));
  if Empty then Assign(0, 0, 0, 0)
end;

procedure TRect.Union(R: TRect);
begin
  Assign(Lesser(A.X, R.A.X), Lesser(A.Y, R.A.Y), Greater(B.X, R.B.X), Greater(B.Y, R.B.Y))
end;

function TRect.Contains(P: TPoint): Boolean;
begin
  Contains := (P.X >= A.X) and (P.X < B.X) and (P.Y >= A.Y) and (P.Y < B.Y)
end;

function TRect.Equals(R: TRect): Boolean;
begin
  Equals := (LongInt(A) = LongInt(R.A)) and (LongInt(B) = LongInt(R.B))
end;

end.
