begin
  asm
  Again: nop
  end;
  WriteLn;
end.
