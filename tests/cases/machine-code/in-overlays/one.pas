{$O+,F+}
unit One;
interface
function Table(n: Word): Word;
function Calls(n: Word): Word;
function InBlock(n: Word): Word;
function ThroughResident(n: Word): Word;
implementation
uses Resident, Two;
function Table(n: Word): Word; assembler;
asm
  mov bx, n; shl bx, 1
  mov ax, word ptr cs:[@t + bx]
  jmp @done
@t: dw 10, 20, 30, 40
@done:
end;
function Twice(n: Word): Word; near; begin Twice := 2 * n end;
function Calls(n: Word): Word; assembler;
var kept: Word;
asm
  push n; call Twice
  push ax; call Other; mov kept, ax
  call Evict
  mov ax, 1; push ax; call Table
  add ax, kept
end;
function InBlock(n: Word): Word;
begin
  asm call Evict; inc n end;
  InBlock := Bounce(n)
end;
function ThroughResident(n: Word): Word; assembler;
asm push n; call Bounce; add ax, 100 end;
end.
