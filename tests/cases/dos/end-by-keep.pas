{ Keep ends the program without its exit procedures. }
{$M 4096,0,0}
uses Dos;
procedure Last; far; begin WriteLn('exit procedure') end;
begin
  ExitProc := @Last;
  WriteLn('before'); Flush(Output);
  Keep(3);
  WriteLn('after')
end.
