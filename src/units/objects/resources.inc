{ Resource files, and the collection that is their index. }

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
