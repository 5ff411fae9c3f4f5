{ Each philosopher takes the left fork first.
  Some schedules end in a deadlock. }
program Deadlock;
var
  Fork: array[0..2] of Semaphore;
  I: Integer;

procedure Take(N: Integer);
begin
  Wait(Fork[N mod 3])
end;

procedure Philosopher(N: Integer);
begin
  Take(N);
  Take(N + 1);
  Signal(Fork[N]);
  Signal(Fork[(N + 1) mod 3])
end;

begin
  for I := 0 to 2 do
    Fork[I] := 1;
  cobegin
    for I := 0 to 2 do
      Philosopher(I)
  coend;
  WriteLn('All have eaten')
end.
