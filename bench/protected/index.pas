{ A heap that real mode could not hold: a hash table of 200,000 words of many sizes is filled, probed and freed. }
{$R-,S-,Q-}
program Index;
const
  Pages = 16;
  Slots = 8192;
  Words = 200000;
type
  PEntry = ^TEntry;
  TEntry = record Next: PEntry; Count: LongInt; Text: string[40] end;
  TPage = array[0..Slots - 1] of PEntry;
var
  Table: array[0..Pages - 1] of ^TPage;
  Seed, Scale, Pass, Check, I: LongInt;

function Rand(N: Integer): Integer;
begin
  Seed := (Seed * 1103515245 + 12345) and $7FFFFFFF;
  Rand := (Seed shr 16) mod N
end;

function EntrySize(const Text: string): Word;
begin
  EntrySize := SizeOf(TEntry) - 40 + Length(Text)
end;

procedure Enter(const Text: string);
var Hash: LongInt; K: Integer; Entry: PEntry; Head: ^PEntry;
begin
  Hash := 0;
  for K := 1 to Length(Text) do Hash := (Hash * 31 + Ord(Text[K])) and $FFFFFF;
  Head := @Table[Hash mod Pages]^[Hash div Pages mod Slots];
  Entry := Head^;
  while (Entry <> nil) and (Entry^.Text <> Text) do Entry := Entry^.Next;
  if Entry = nil then
  begin
    GetMem(Entry, EntrySize(Text));
    Move(Text, Entry^.Text, Length(Text) + 1);
    Entry^.Count := 0; Entry^.Next := Head^; Head^ := Entry
  end;
  Inc(Entry^.Count)
end;

procedure Fill;
var Text: string; N: LongInt; K: Integer;
begin
  for N := 1 to Words do
  begin
    Text := '';
    for K := 0 to Rand(24) do Text := Text + Chr(97 + Rand(26));
    Enter(Text)
  end
end;

procedure Empty(var Page: TPage);
var Slot: Integer; Entry: PEntry;
begin
  for Slot := 0 to Slots - 1 do
    while Page[Slot] <> nil do
    begin
      Entry := Page[Slot];
      Page[Slot] := Entry^.Next;
      Check := (Check * 3 + Entry^.Count) and $FFFFFF;
      FreeMem(Entry, EntrySize(Entry^.Text))
    end
end;

begin
  ReadLn(Scale);
  Seed := 5; Check := 0;
  for I := 0 to Pages - 1 do
  begin
    New(Table[I]);
    FillChar(Table[I]^, SizeOf(TPage), 0)
  end;
  for Pass := 1 to Scale do
  begin
    Fill;
    for I := 0 to Pages - 1 do Empty(Table[I]^)
  end;
  WriteLn('check ', Check)
end.
