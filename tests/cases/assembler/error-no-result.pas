begin
  asm
  mov ax, @Result
  end;
  WriteLn;
end.
