{$O+,F+}
unit Mixed;
interface
var Hook: procedure;
function Compute(N: Word): Word;
function Triple(N: Word): Word;
implementation

{$L triple}
function Triple; external;

function PlusOne(N: Word): Word; near;
begin
  PlusOne := N + 1;
end;

procedure Double; near; assembler;
asm
  add ax, ax
end;

function Compute; assembler;
asm
  call Hook
  mov bx, N
  mov al, byte ptr [@table + bx]
  cbw
  call Double
  push ax
  call PlusOne
  push ax
  call Triple
  jmp @done
@table: db 0, 10, 20, 30
@done:
end;

end.
