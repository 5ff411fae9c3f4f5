{ Code changes its own constants and opcodes, and Pascal changes them too. }
function Steps(n: Word): Word; assembler;
asm
  mov cx, n
  xor ax, ax
@again:
  mov word ptr cs:[@add + 1], cx
  jmp @add
@add: add ax, 1234h
  xor byte ptr cs:[@add], 28h
  loop @again
end;
function Constant: Word; assembler;
asm mov ax, 1234h end;
function Reshaped: Word; assembler;
asm
  xor ax, ax
  mov cx, 3
@again:
@spot: add ax, 4040h
  mov byte ptr cs:[@spot], 40h
  loop @again
end;
var i: Integer;
begin
  WriteLn(Steps(10), ' ', Steps(11), ' ', Steps(1000));
  for i := 1 to 3 do begin Write(Constant, ' '); MemW[Seg(Constant):Ofs(Constant) + 1] := i end;
  WriteLn(Reshaped)
end.
