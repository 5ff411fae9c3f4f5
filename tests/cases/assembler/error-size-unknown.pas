begin
  asm
  mov [bx], 1
  end;
  WriteLn;
end.
