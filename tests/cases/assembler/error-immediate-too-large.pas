begin
  asm
  mov ax, 10000h
  end;
  WriteLn;
end.
