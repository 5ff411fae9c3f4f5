{ Five philosophers, each of whom takes the left fork first. Most runs end well; "mpa explore" finds the one that does
  not. With -D ROOM only four may sit down at once, and it proves that none fails. }
program Philosophers;

var
  Fork: array[0..4] of semaphore;
  Room: semaphore;
  Meals, Seat: Integer;

atomic procedure Eat;
begin
  Meals := Meals + 1
end;

process Philosopher(Seat: Integer);
begin
  wait(Room);
  wait(Fork[Seat]);
  wait(Fork[(Seat + 1) mod 5]);
  Eat;
  signal(Fork[(Seat + 1) mod 5]);
  signal(Fork[Seat]);
  signal(Room)
end;

begin
  Room := {$IFDEF ROOM} 4 {$ELSE} 5 {$ENDIF};
  for Seat := 0 to 4 do Fork[Seat] := 1;
  cobegin
    for Seat := 0 to 4 do Philosopher(Seat)
  coend;
  WriteLn(Meals, ' meals')
end.
