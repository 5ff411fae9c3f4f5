label Away;
const Pi2 = 6.28;
var W, V: Word; R: record AX: Word end;
begin
  asm
  mov ax, R.AX
  end;
  WriteLn;
end.
