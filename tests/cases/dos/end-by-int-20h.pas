{ INT 20h ends the program with status 0, and without its exit procedures. }
procedure Last; far; begin WriteLn('exit procedure') end;
begin
  ExitProc := @Last;
  WriteLn('before'); Flush(Output);
  asm
    pushf
    push PrefixSeg
    xor ax, ax
    push ax
    iret
  end
end.
