label Away;
const Pi2 = 6.28;
var W, V: Word; R: record AX: Word end;
begin
  asm
  mov ax, W + V
  end;
  WriteLn;
end.
