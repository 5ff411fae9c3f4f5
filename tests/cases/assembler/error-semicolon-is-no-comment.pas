begin
  asm
  nop ; does nothing
  end;
  WriteLn;
end.
