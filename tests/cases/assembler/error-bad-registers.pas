begin
  asm
  mov ax, [bx + bp]
  end;
  WriteLn;
end.
