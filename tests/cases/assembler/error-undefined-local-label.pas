begin
  asm
  jmp @a
  nop
  end;
  WriteLn;
end.
