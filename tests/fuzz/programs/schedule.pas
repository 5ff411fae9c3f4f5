{ Processes that wait in every way, for the target `schedule` to replay. It can deadlock. }
var Fork: array[0..1] of Semaphore; Meals, I: Integer;

monitor Door;
var Opened: Condition; IsOpen: Boolean;
  procedure Pass; begin if not IsOpen then WaitC(Opened); SignalC(Opened) end;
  procedure Open; begin IsOpen := True; SignalC(Opened) end;
begin
  IsOpen := False
end;

procedure Eat(N: Integer);
begin
  Pass;
  Wait(Fork[N]);
  Wait(Fork[1 - N]);
  Meals := Meals + 1;
  Signal(Fork[N]);
  Sleep(N);
  Signal(Fork[1 - N])
end;

begin
  for I := 0 to 1 do Fork[I] := 1;
  cobegin Eat(0); Eat(1); Open coend
end.
