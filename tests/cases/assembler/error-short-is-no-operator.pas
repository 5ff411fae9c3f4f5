begin
  asm
  jmp short @a
  @a:
  end;
  WriteLn;
end.
