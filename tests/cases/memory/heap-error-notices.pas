{ HeapError is told of each growth of the heap, though the function that it names changes in a hot loop. }
var Notices, Round: LongInt; K: Integer; Start, Block: Pointer;

function Deaf(Size: Word): Integer; far;
begin
  if Size = 0 then Deaf := 2 else Deaf := 1
end;

function Counting(Size: Word): Integer; far;
begin
  if Size = 0 then Inc(Notices);
  Counting := 1
end;

begin
  Notices := 0;
  for Round := 1 to 300 do
  begin
    if Round mod 3 = 0 then HeapError := @Counting else HeapError := @Deaf;
    Mark(Start);
    for K := 1 to 50 do GetMem(Block, 16);
    Release(Start)
  end;
  HeapError := @Deaf;
  repeat GetMem(Block, 60000) until Block = nil;
  WriteLn(Notices)
end.
