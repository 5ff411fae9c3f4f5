unit Tickets;

interface

var
  Done: semaphore;

process Draw(var Ticket: Integer);

implementation

monitor Machine;
var
  Last: Integer;
  function Next: Integer; begin Last := Last + 1; Next := Last end;
begin
  Last := 100
end;

process Draw(var Ticket: Integer);
begin
  Ticket := Next;
  signal(Done)
end;

end.
