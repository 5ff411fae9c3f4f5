label Away;
procedure P; assembler;
asm
  jmp Away
end;
begin
Away:
end.
