{ In the manner of UCSD. A frame waits for the processes that can reach it, and the program for all, before it exits. }
var
  First, Second: processid;
  Go: semaphore;
  Saved: Pointer;
  Late: Boolean;

process Fill(var Target: Integer; Value: Integer);
begin
  sleep(50);
  Target := Value;
  WriteLn('filled by ', which_proc)
end;

process Last;
begin
  wait(Go);
  sleep(1000);
  Late := True
end;

function Deep(N: Integer): Integer;
begin
  if N = 0 then Deep := 0 else Deep := 1 + Deep(N - 1)
end;

process Roomy; begin WriteLn(Deep(4000)) end;

procedure Owner;
var
  Local: Integer;
begin
  start(Fill(Local, 5), Second, 200, 128);
  WriteLn('started ', Second)
end;

procedure Nest;
var
  Local: Integer;
  process Inner; begin sleep(50); Local := 9; WriteLn('inner ', Local) end;
begin
  start(Inner)
end;

procedure Farewell; far;
begin
  ExitProc := Saved;
  WriteLn('exit procedure: ', Late)
end;

begin
  Saved := ExitProc;
  ExitProc := @Farewell;
  seminit(Go, 0);
  start(Last, First);
  Owner;
  WriteLn('left Owner');
  Nest;
  WriteLn('left Nest ', First);
  start(Roomy, Second, 25000);
  signal(Go)
end.
