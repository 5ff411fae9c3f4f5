{ The usual test finds a 386, and a handler of INT 6 sees an undefined opcode. Handlers may move the return address. }
uses Dos;
var old: Pointer; w: Word;
procedure Skip; far; assembler;
asm push bp; mov bp, sp; add word ptr [bp + 2], 2; pop bp; mov ax, 6; iret end;
procedure TakeByte(Flags, CS_, IP_, AX_, BX_, CX_, DX_, SI_, DI_, DS_, ES_, BP_: Word); interrupt;
begin
  AX_ := Mem[CS_:IP_]; Inc(IP_)
end;
begin
  SetIntVec($63, @TakeByte);
  asm int 63h; db 0CCh; mov w, ax end;
  WriteLn(w);
  asm
    pushf
    mov ax, 0F000h; push ax; popf; pushf; pop ax
    popf
    and ax, 0F000h; mov w, ax
  end;
  WriteLn(w shr 12);
  GetIntVec(6, old); SetIntVec(6, @Skip);
  asm xor ax, ax; db 0Fh, 0Bh; mov w, ax end;
  SetIntVec(6, old);
  WriteLn(w)
end.
