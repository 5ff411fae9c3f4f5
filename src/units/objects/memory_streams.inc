{ TEmsStream and TMemoryStream. The bytes of both lie in blocks of one size. }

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
