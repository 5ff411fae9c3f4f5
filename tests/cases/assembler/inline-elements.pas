{ The size of each element of inline, and that adjoining statements lie end to end. }
const Five = 5;
var Global: Word; Timer: Word absolute $40:$6C;

function Holder(P: Word): Word;
var Local: Word;
begin
  if P = 0 then Exit;
  inline($F1/$F4/$F1/$F4);
  inline(1/255/256/-1/65536/<$1234/>1/Five * 2/(Five + 1) div 2/SizeOf(Word));
  asm nop end;
  inline(Local/<Local/Local + 1/<P/P - 1 + 3/Holder/Timer/Global + 2);
end;

var Code: PChar; I: Integer;
begin
  Code := Ptr(Seg(Holder), 0);
  repeat Inc(Code) until (Code[0] = #$F1) and (Code[1] = #$F4) and (Code[2] = #$F1) and (Code[3] = #$F4);
  for I := 4 to 29 do Write(Ord(Code[I]), ' ');
  WriteLn(Ord(Code[30]) + 256 * Ord(Code[31]) - Ofs(Global));
end.
