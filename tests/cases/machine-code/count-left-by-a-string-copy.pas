{ ZZT loads only CL, and relies on the copy of its string parameter to have left CH zero. }
uses Dos;
var r: Registers;
function Sum(s: string): Word;
begin
  asm
    mov cl, byte ptr s
    xor ax, ax; xor si, si
  @next:
    inc si
    add al, byte ptr s[si]; adc ah, 0
    loop @next
    mov @Result, ax
  end
end;
begin
  r.ah := 1; r.cx := $0607; Intr($10, r);
  WriteLn(Sum('abc'));
  asm mov cx, 1234h end;
  WriteLn(Sum('de'))
end.
