{ Four hundred small processes fit at once, and their stacks go back to the heap. A recursive one gets 16K. }
var
  Count, I: Integer;
  Before: LongInt;
  Gate: semaphore;

atomic procedure Add(N: Integer);
begin
  Count := Count + N
end;

procedure Small;
begin
  wait(Gate);
  Add(1);
  signal(Gate)
end;

function Depth(N: Integer): Integer;
begin
  if N = 0 then Depth := 0 else Depth := 1 + Depth(N - 1)
end;

procedure Deep; begin Add(Depth(1500)) end;

procedure Split(Levels: Integer);
begin
  if Levels = 0 then Add(1) else cobegin Split(Levels - 1); Split(Levels - 1) coend
end;

begin
  Before := MemAvail;
  cobegin
    for I := 1 to 400 do Small;
    Deep;
    WriteLn(MemAvail < Before);
    Gate := 1
  coend;
  Split(7);
  WriteLn(Count, ' ', MemAvail = Before)
end.
