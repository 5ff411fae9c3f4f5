unit Handlers;
{$O+,F+}
interface
function NoMemory(size: Word): Integer;
procedure Bye;
implementation
uses Overlay, Other;
function NoMemory(size: Word): Integer;
begin
  NoMemory := Wipe - 6
end;
procedure Bye;
begin
  ExitProc := nil; ErrorAddr := nil;
  Wipe;
  WriteLn('exit code ', ExitCode)
end;
end.
