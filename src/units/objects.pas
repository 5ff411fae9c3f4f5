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

{ Each has a section of its own, so that the linker keeps only the types that a program registers. }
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

const
  ByObjType = 0; ByVmtLink = 1; { the words of a TStreamRec }

function FindRegistration(Field: Integer; Value: Word): PStreamRec;
var Rec: PStreamRec;
begin
  Rec := Ptr(DSeg, Registered);
  while (Ofs(Rec^) <> 0) and (PWordArray(Rec)^[Field] <> Value) do Rec := Ptr(DSeg, Rec^.Next);
  if Ofs(Rec^) = 0 then FindRegistration := nil else FindRegistration := Rec
end;

procedure RegisterType(var S: TStreamRec);
begin
  if (Seg(S) <> DSeg) or (S.ObjType = 0) or (FindRegistration(ByObjType, S.ObjType) <> nil) then RunError(212);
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

{$I objects/streams.inc}
{$I objects/file_streams.inc}
{$I objects/memory_streams.inc}
{$I objects/collections.inc}
{$I objects/resources.inc}
{$I objects/string_lists.inc}
{$I objects/rectangles.inc}

end.
