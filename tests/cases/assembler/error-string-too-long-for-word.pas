begin
  asm
  dw 'abc'
  end;
  WriteLn;
end.
