{ An exit procedure that is not far still runs, and all is well if it halts. }
procedure Farewell;
var n: Integer;
begin n := 3; WriteLn('farewell'); Halt(n) end;
begin
  ExitProc := @Farewell
end.
