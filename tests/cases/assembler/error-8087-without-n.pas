begin
  asm
  fld1
  end;
  WriteLn;
end.
