{ Handlers of software and hardware interrupts that chain by a call, by a jump, and from Pascal. }
uses Dos;
var
  oldTimer, oldTick, oldDos, oldSoft: Pointer;
  timers, ticks, chained, calls, a, savedSS, savedSP: Word;
  private: array[0..1023] of Word;
  r: Registers;
procedure Count; far; begin Inc(ticks) end;
procedure Timer; far; assembler;
asm
  push ds; push ax
  mov ax, seg @Data; mov ds, ax
  inc timers
  pushf; call oldTimer
  pop ax; pop ds
  iret
end;
procedure Tick; interrupt;
begin
  asm
    mov savedSS, ss; mov savedSP, sp
    mov ax, ds; mov ss, ax; mov sp, offset private + 2048
    call Count
    mov ss, savedSS; mov sp, savedSP
  end
end;
procedure Soft; far; assembler;
asm
  add ax, bx; stc
  retf 2
end;
procedure PlainSoft; far; assembler;
asm inc ax; iret end;
procedure Wrapper(Flags, CS_, IP_, AX_, BX_, CX_, DX_, SI_, DI_, DS_, ES_, BP_: Word); interrupt;
type Handler = procedure;
begin
  Inc(chained);
  inline($9C); Handler(oldSoft);
  asm mov AX_, ax end
end;
procedure JumpTo(target: Pointer);
  inline($5B/$58/$87/$5E/$0E/$87/$46/$10/$89/$EC/$5D/$07/$1F/$5F/$5E/$5A/$59/$CB);
procedure Watch(Flags, CS_, IP_, AX_, BX_, CX_, DX_, SI_, DI_, DS_, ES_, BP_: Word); interrupt;
begin
  Inc(calls);
  JumpTo(oldDos)
end;
begin
  GetIntVec(8, oldTimer); GetIntVec($1C, oldTick);
  SetIntVec(8, @Timer); SetIntVec($1C, @Tick);
  asm
    mov si, 1234; mov di, 5678
  @wait: cmp ticks, 2; jb @wait
    add si, di; mov a, si
  end;
  repeat until timers >= 3;
  asm hlt end;
  SetIntVec(8, oldTimer); SetIntVec($1C, oldTick);
  WriteLn(a, ' ', ticks >= 3);

  SetIntVec($63, @Soft);
  r.ax := 3; r.bx := 4; Intr($63, r);
  WriteLn(r.ax, ' ', Odd(r.flags));
  oldSoft := @PlainSoft; SetIntVec($63, @Wrapper);
  asm mov ax, 41; int 63h; int 63h end;
  WriteLn(chained);
  SetIntVec($63, nil);

  GetIntVec($21, oldDos); SetIntVec($21, @Watch);
  asm
    mov ah, 3Eh; mov bx, 19; int 21h
    adc ax, 100; mov a, ax
  end;
  r.bx := calls;
  SetIntVec($21, oldDos);
  WriteLn(a, ' ', r.bx)
end.
