{ A hash table whose keys are strings on the heap, each of its own size. }
program Names;
uses Dice;
const Buckets = 1021;
type
  PString = ^string;
  PEntry = ^TEntry;
  TEntry = record Name: PString; Count: Integer; Next: PEntry end;
var Table: array[0..Buckets - 1] of PEntry; I: Integer; Scale, Pass: LongInt;

function Hash(const S: string): Integer;
var K: Integer; H: LongInt;
begin
  H := 0;
  for K := 1 to Length(S) do H := (H * 33 + Ord(S[K])) and $FFFFF;
  Hash := H mod Buckets
end;

function Spelt(N: Integer): string;
var S: string[10];
begin
  Str(N, S);
  Spelt := Copy('customer_account_', 1, 3 + N mod 13) + S
end;

procedure Tally(S: string);
var E: PEntry; H: Integer;
begin
  H := Hash(S); E := Table[H];
  while (E <> nil) and (E^.Name^ <> S) do E := E^.Next;
  if E = nil then
  begin
    New(E); GetMem(E^.Name, Length(S) + 1);
    E^.Name^ := S; E^.Count := 0; E^.Next := Table[H]; Table[H] := E
  end;
  Inc(E^.Count)
end;

procedure Empty(var First: PEntry);
var E: PEntry;
begin
  while First <> nil do
  begin
    E := First; First := E^.Next;
    Mix(E^.Count + Length(E^.Name^));
    FreeMem(E^.Name, Length(E^.Name^) + 1); Dispose(E)
  end
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    for I := 1 to 8000 do Tally(Spelt(Rand(2500)));
    for I := 0 to Buckets - 1 do Empty(Table[I])
  end;
  WriteLn(Check)
end.
