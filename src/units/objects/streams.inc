{ TStream, and the objects and strings that any stream can carry. }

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
  Rec := FindRegistration(ByObjType, Number);
  if Rec = nil then Error(stGetError, Number) else Get := Loader(Rec^.Load)(Self, Rec^.VmtLink, nil)
end;

procedure TStream.Put(P: PObject);
type Storer = procedure(var S: TStream; Source: Pointer);
var Number: Word; Rec: PStreamRec;
begin
  Number := 0;
  if P <> nil then begin
    Rec := FindRegistration(ByVmtLink, PWordArray(P)^[0]);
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
