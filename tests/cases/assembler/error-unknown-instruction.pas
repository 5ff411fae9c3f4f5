begin
  asm
  movzx ax, bl
  end;
  WriteLn;
end.
