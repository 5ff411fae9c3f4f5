{ TDosStream and TBufStream. They go through INT 21h. }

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
