begin
  asm
    nop
