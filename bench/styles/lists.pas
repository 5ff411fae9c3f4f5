{ Linked lists: a merge sort, a reversal, a queue, and Josephus's ring. }
program Lists;
uses Dice;
type PItem = ^TItem; TItem = record Key: Integer; Next: PItem end;
var Head, P, Q: PItem; I: Integer; Scale, Pass: LongInt;

function Merge(A, B: PItem): PItem;
var Start: TItem; Tail: PItem;
begin
  Tail := @Start;
  while (A <> nil) and (B <> nil) do
  begin
    if A^.Key <= B^.Key then begin Tail^.Next := A; A := A^.Next end
    else begin Tail^.Next := B; B := B^.Next end;
    Tail := Tail^.Next
  end;
  if A <> nil then Tail^.Next := A else Tail^.Next := B;
  Merge := Start.Next
end;

function Sorted(L: PItem): PItem;
var Slow, Fast: PItem;
begin
  Sorted := L;
  if (L = nil) or (L^.Next = nil) then Exit;
  Slow := L; Fast := L^.Next;
  while (Fast <> nil) and (Fast^.Next <> nil) do begin Slow := Slow^.Next; Fast := Fast^.Next^.Next end;
  Fast := Slow^.Next; Slow^.Next := nil;
  Slow := Sorted(L);
  Sorted := Merge(Slow, Sorted(Fast))
end;

procedure Reverse(var L: PItem);
var Done, Item: PItem;
begin
  Done := nil;
  while L <> nil do begin Item := L; L := L^.Next; Item^.Next := Done; Done := Item end;
  L := Done
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    Head := nil;
    for I := 1 to 3000 do begin New(P); P^.Key := Rand(10000); P^.Next := Head; Head := P end;
    Head := Sorted(Head);
    Reverse(Head);
    P := Head;
    while P^.Next <> nil do P := P^.Next;
    P^.Next := Head;
    while P^.Next <> P do
    begin
      for I := 1 to 6 do P := P^.Next;
      Q := P^.Next; P^.Next := Q^.Next; Mix(Q^.Key); Dispose(Q)
    end;
    Dispose(P)
  end;
  WriteLn(Check)
end.
