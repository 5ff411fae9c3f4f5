begin
  asm
  @a: nop
  @a: nop
  end;
  WriteLn;
end.
