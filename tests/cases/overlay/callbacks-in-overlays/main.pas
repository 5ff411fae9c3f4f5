{ HeapError and an exit procedure may be overlaid, and may drop the overlay that was running. }
{$F+}
uses Overlay, Caller, Handlers, Other;
{$O Caller} {$O Handlers} {$O Other}
begin
  OvrInit('MAIN.OVR');
  HeapError := @NoMemory;
  ExitProc := @Bye;
  Run
end.
