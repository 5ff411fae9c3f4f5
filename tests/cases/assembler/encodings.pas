{ Where the processor has two encodings, TP7 has its choice. }
{$G+}
{ Writes the bytes of a routine, a line up to each $F1. Two of those end it. }
procedure Show(Code: PChar);
const Digits: array[0..15] of Char = '0123456789ABCDEF';
begin
  repeat
    while Code^ <> #$F1 do
    begin
      Write(Digits[Ord(Code^) shr 4], Digits[Ord(Code^) and 15]);
      Inc(Code);
    end;
    WriteLn;
    Inc(Code);
  until Code^ = #$F1;
end;

procedure Forms; assembler;
asm
  mov ax, bx; mov al, bl; mov cx, [si]; mov [di], dh; mov ax, [5]; mov es:[5], al; mov bx, [5]; db $F1
  mov dl, 200; mov si, -2; mov byte ptr [bx], 1; mov word ptr [bx], 1; mov ds, [bx]; mov ax, cs; db $F1
  add ax, bx; add al, 1; add ax, 1; add bx, 127; add bx, 128; add bx, -128; add bx, $FFFF; add bl, -1; db $F1
  adc cx, 1; sbb cx, 1; sub cx, 1; cmp cx, 1; and cx, 1; or cx, 1; xor cx, 1; cmp [bx], al; sub dx, [bx]; db $F1
  test ax, bx; test al, [bx]; test [bx], ax; test al, 1; test bx, 1; db $F1
  xchg ax, bx; xchg bx, ax; xchg bx, cx; xchg al, ah; xchg ax, [bx]; xchg ax, ax; db $F1
  push di; push cs; push word ptr [bx]; push 1; push 128; push $FFFF; pop ax; pop es; pop word ptr [bx]; db $F1
  inc ax; inc al; dec word ptr [si]; not al; neg ax; mul bl; imul bx; div byte ptr [si]; idiv cx; db $F1
  imul ax, bx, 5; imul ax, [bx], 500; db $F1
  rol al, 1; ror ax, 1; rcl al, cl; rcr ax, cl; shl al, 2; sal ax, 0; shr word ptr [bx], 3; sar [bx], cl; db $F1
  mov ax, [bp]; mov ax, [bx+0]; mov ax, [bx+127]; mov ax, [bx+128]; mov ax, [bx-128]; mov ax, [bx+$FFFF]; db $F1
  mov ax, [bx+si]; mov ax, [bx+di]; mov ax, [bp+si]; mov ax, [bp+di]; mov ax, [di]; db $F1
  mov ax, ds:[bx]; mov ax, ss:[bp]; mov ax, ds:[bp]; mov ax, ss:[si]; lea ax, es:[bx]; les di, [bx]; lds si, cs:[4]; db $F1
  in al, dx; in ax, 5; out dx, ax; out 5, al; int 3; int 21h; into; aam; aad; aam 16; db $F1
  ret; ret 0; ret 2; retn; retf; retf 4; iret; enter 4, 1; leave; pusha; popa; bound ax, [bx]; db $F1
  call bx; call word ptr [bx]; call dword ptr [bx]; jmp bx; jmp word ptr es:[bx]; jmp dword ptr [bx]; db $F1
  rep movsb; repe cmpsw; repne scasb; segcs lodsw; segds stosb; lock seges xlat; insb; outsw; rep; db $F1
  lar ax, bx; lsl ax, [bx]; arpl ax, bx; smsw ax; lmsw ax; sgdt [bx]; lidt [bx]; str ax; verw ax; clts; db $F1
  @a: jo @a; jno @a; jb @a; jnc @a; jnae @a; je @a; jnz @a; jna @a; jnbe @a; js @a; jpe @a; jpo @a; db $F1
  @b: jl @b; jnl @b; jng @b; jg @b; jcxz @b; loop @b; loope @b; loopnz @b; jmp @b; call @b; db $F1
  jmp near ptr @c; jmp @c+1; @c: jmp [@c]; db $F1
  db 1, -1, 'it''s', "a""b", '', 'a'+1; dw 'ab', -32768, 65535; dd 'abcd', -2; db $F1
  db $F1
end;

begin
  Show(@Forms);
end.
