begin
  asm
  mov ax, 1 / 0
  end;
  WriteLn;
end.
