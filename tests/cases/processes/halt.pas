{ Halt in a process ends them all. The exit procedure has the main program's stack, and may use a monitor. }
monitor Log;
  procedure Say(Text: string); begin WriteLn(Text) end;
  procedure Stay; begin repeat yield forever end;
end;

function Deep(N: Integer): Integer;
begin
  if N = 0 then Deep := 0 else Deep := 1 + Deep(N - 1)
end;

procedure Farewell; far;
begin
  ExitProc := nil;
  Say('farewell');
  WriteLn(Deep(1000), ' ', which_proc, ' ', ExitCode)
end;

procedure Quit; begin sleep(100); Halt(7) end;

begin
  ExitProc := @Farewell;
  cobegin Stay; Quit coend;
  WriteLn('not reached')
end.
