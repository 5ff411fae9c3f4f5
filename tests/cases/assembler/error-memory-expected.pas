begin
  asm
  mov ax, bx + 2
  end;
  WriteLn;
end.
