{ The trap flag calls INT 1 after each instruction, whether its handler is Pascal or machine code. }
uses Dos;
var
  Old: Pointer;
  Steps, Last, Limit: Word;

procedure Show(Flags, CS, IP, AX, BX, CX, DX, SI, DI, DS, ES, BP: Word); interrupt;
begin
  if Steps > 0 then Write(Integer(IP - Last):3, ':', AX);
  Last := IP;
  Inc(Steps);
  asm nop end;
  if Steps = Limit then Flags := Flags and not $100
end;

procedure Count; far; assembler;
asm
  inc Steps
  iret
end;

procedure Walk; assembler;
asm
  pushf; pop ax; or ah, 1; push ax
  mov ax, 1
  popf
  inc ax
  mov cx, 2
@again:
  add ax, 10
  loop @again
  mov bx, ss
  mov ss, bx
  inc ax
  call @near
  pushf; pop bx; and bh, 0FEh; push bx; popf
  inc ax
  jmp @done
@near:
  retn
@done:
end;

procedure Try(Handler: Pointer; Most: Word);
begin
  Steps := 0;
  Limit := Most;
  SetIntVec(1, Handler);
  Walk;
  WriteLn(' ', Steps)
end;

begin
  GetIntVec(1, Old);
  Try(@Show, 0);
  Try(@Show, 3);
  Try(@Count, 0);
  Try(Old, 0)
end.
