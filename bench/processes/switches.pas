{ Two processes hand the processor to and fro through two semaphores. Under --sched=fifo every signal is a switch. }
program Switches;

var
  Rounds: LongInt;
  Ping, Pong: semaphore;

procedure Player(var Mine, Theirs: semaphore; Turns: LongInt);
var
  I: LongInt;
begin
  for I := 1 to Turns do
  begin
    wait(Mine);
    signal(Theirs)
  end
end;

begin
  ReadLn(Rounds);
  Ping := 1;
  cobegin
    Player(Ping, Pong, Rounds);
    Player(Pong, Ping, Rounds)
  coend;
  WriteLn(Ping, ' ', Pong)
end.
