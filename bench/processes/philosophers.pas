{ Philosophers who eat for ever, with a room that has one seat too few. -D EIGHT seats eight at the table. }
program Philosophers;

const
  Count = {$IFDEF EIGHT} 8 {$ELSE} 5 {$ENDIF};

var
  Fork: array[0..Count - 1] of semaphore;
  Room: semaphore;
  I: Integer;

process Philosopher(N: Integer);
begin
  repeat
    wait(Room);
    wait(Fork[N]);
    wait(Fork[(N + 1) mod Count]);
    signal(Fork[(N + 1) mod Count]);
    signal(Fork[N]);
    signal(Room)
  forever
end;

begin
  Room := Count - 1;
  for I := 0 to Count - 1 do Fork[I] := 1;
  cobegin
    for I := 0 to Count - 1 do Philosopher(I)
  coend
end.
