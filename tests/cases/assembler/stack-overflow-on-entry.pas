{ Under $S+ a routine in assembler that has a frame checks the stack. }
{$M 4096,0,0}
procedure Large; assembler;
var Room: array[1..5000] of Byte;
asm
end;
begin
  WriteLn(1);
  Large;
  WriteLn(2);
end.
