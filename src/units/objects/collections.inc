{ TCollection, and its sorted descendants. }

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
