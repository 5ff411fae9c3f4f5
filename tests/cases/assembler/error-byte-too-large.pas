begin
  asm
  db 256
  end;
  WriteLn;
end.
