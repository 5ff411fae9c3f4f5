begin
  asm
  mov al, 102b
  end;
  WriteLn;
end.
