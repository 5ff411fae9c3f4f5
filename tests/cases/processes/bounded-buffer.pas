{ Two producers and two consumers, with semaphores in a record on the heap. }
const
  Size = 3;
type
  TBuffer = record
    Items: array[0..Size - 1] of Integer;
    Head, Tail, Count: Integer;
    Mutex: binarysem;
    Full, Free: semaphore
  end;
var
  Buffer: ^TBuffer;
  Totals: array[1..2] of Integer;

process Producer(First: Integer);
var
  I: Integer;
begin
  for I := First to First + 3 do
    with Buffer^ do
    begin
      wait(Free);
      wait(Mutex);
      Items[Tail] := I;
      Tail := (Tail + 1) mod Size;
      Inc(Count);
      assert(Count <= Size);
      signal(Mutex);
      signal(Full)
    end
end;

process Consumer(var Total: Integer);
var
  I: Integer;
begin
  for I := 1 to 4 do
    with Buffer^ do
    begin
      p(Full);
      p(Mutex);
      Inc(Total, Items[Head]);
      Head := (Head + 1) mod Size;
      Dec(Count);
      assert(Count >= 0);
      v(Mutex);
      v(Free)
    end
end;

begin
  New(Buffer);
  FillChar(Buffer^, SizeOf(TBuffer), 0);
  seminit(Buffer^.Mutex, 1);
  Buffer^.Free := Size;
  cobegin
    Producer(1); Producer(101);
    Consumer(Totals[1]); Consumer(Totals[2])
  coend;
  WriteLn(Totals[1] + Totals[2], ' ', Buffer^.Free, ' ', Buffer^.Full)
end.
