label Away;
const Pi2 = 6.28;
var W, V: Word; R: record AX: Word end;
begin
  asm
  mov ax, offset W - offset V
  end;
  WriteLn;
end.
