{ What a block pushes, and a stack that it switches to, last until a later block. }
var own: array[0..2047] of Word; oldSS, oldSP, a, b, i: Word;
function Sum(n: Word): Word; near;
begin
  if n = 0 then Sum := 0 else Sum := n + Sum(n - 1)
end;
procedure Leaks;
var unused: Word;
begin
  asm push ax end
end;
procedure Swapped;
begin
  asm mov ax, 111; push ax; mov ax, 222; push ax end;
  WriteLn(Sum(10));
  asm pop a end;
  WriteLn(Sum(5));
  asm pop b end;
  WriteLn(a, ' ', b)
end;
procedure OnOwnStack;
begin
  asm
    mov oldSS, ss; mov oldSP, sp
    mov ax, ds; mov ss, ax; mov sp, offset own + 4096
    mov ax, 20; push ax; call Sum; mov a, ax
    mov ax, 333; push ax
  end;
  i := Sum(3);
  asm pop b; mov ss, oldSS; mov sp, oldSP end;
  WriteLn(a, ' ', b, ' ', i)
end;
begin
  Swapped; OnOwnStack;
  for i := 1 to 20000 do Leaks;
  Swapped;
  asm mov bx, 5 end;
  if True then asm add bx, bx; mov a, bx end;
  WriteLn(a)
end.
