{$F+}
unit Resident;
interface
procedure Show(x: Word);
procedure Evict;
function Bounce(x: Word): Word;
implementation
uses Overlay, Two;
procedure Show(x: Word); begin WriteLn(x) end;
procedure Evict; begin OvrClearBuf; Other(0) end;
function Bounce(x: Word): Word; assembler;
asm call Evict; mov ax, x; inc ax end;
end.
