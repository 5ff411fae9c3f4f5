{$O+,F+}
unit Two;
interface
function Other(n: Word): Word;
implementation
function Other(n: Word): Word; assembler;
asm mov ax, n; add ax, 1000 end;
end.
