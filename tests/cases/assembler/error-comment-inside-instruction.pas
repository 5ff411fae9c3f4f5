begin
  asm
  mov ax, { first } bx
  end;
  WriteLn;
end.
