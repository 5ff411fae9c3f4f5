begin
  asm
  mov ax, Missing
  end;
  WriteLn;
end.
