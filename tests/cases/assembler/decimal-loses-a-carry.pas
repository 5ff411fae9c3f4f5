{ TP7's assembler misreads some decimal numbers above 65535. Hexadecimal ones and Pascal's constants are right. }
const Right = 70000;
type Numbers = array[1..8] of LongInt;
procedure Table; assembler;
asm
  dd 65536, 65540, 70000, 100000, 1193180, 2147483647, 11170h, Right
end;
var I: Integer;
begin
  for I := 1 to 8 do WriteLn(Numbers(Addr(Table)^)[I]);
end.
