{ As in Turbo Vision's ForEach, machine code calls a far local routine and gives it the static link. }
procedure Each(action: Pointer); near; assembler;
var i: Word;
asm
  mov i, 1
@next:
  push i
  push word ptr [bp]
  call action
  inc i
  cmp i, 4; jb @next
end;
function Third(x: Real): Real; far; begin Third := x / 3 end;
function ViaRegisters(x: Real): Real; assembler;
asm
  push word ptr x + 4; push word ptr x + 2; push word ptr x
  call Third
end;
procedure Outer(level: Integer);
var sum: Integer;
  procedure Add(n: Integer); far;
  begin
    Inc(sum, n * level);
    if (level < 3) and (n = 2) then Outer(level + 1)
  end;
begin
  sum := 0; Each(@Add); WriteLn(level, ' ', sum)
end;
begin
  Outer(1);
  WriteLn(ViaRegisters(10):0:8)
end.
