{ TP7 writes WAIT and an escape as an interrupt of its emulator, which is undone here before the bytes are shown. }
{$N+,G+}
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
  fld st; fld st(3); fld dword ptr [bx]; fld qword ptr [bx]; fld tbyte ptr [bx]; fld; db $F1
  fst st(3); fst dword ptr [bx]; fstp st; fstp qword ptr [bx]; fstp tbyte ptr [bx]; fxch; fxch st(2); ffree st(1); db $F1
  fild word ptr [bx]; fild dword ptr [bx]; fild qword ptr [bx]; fist word ptr [bx]; fistp qword ptr [bx]; db $F1
  fadd; fadd st, st(2); fadd st(2), st; faddp st(2), st; fadd dword ptr [bx]; fiadd word ptr [bx]; fmul; fmulp; db $F1
  fsub; fsub st, st(2); fsub st(2), st; fsubp st(2), st; fsubr; fsubr st, st(2); fsubr st(2), st; fsubrp; db $F1
  fdiv; fdiv st, st(2); fdiv st(2), st; fdivp st(2), st; fdivr; fdivr qword ptr [bx]; fidivr dword ptr [bx]; db $F1
  fcom; fcom st(2); fcomp; fcomp qword ptr [bx]; ficom word ptr [bx]; fcompp; ftst; fxam; db $F1
  fld1; fldz; fldpi; fldl2t; fldl2e; fldlg2; fldln2; fchs; fabs; fsqrt; frndint; fscale; fprem; fxtract; db $F1
  f2xm1; fyl2x; fyl2xp1; fptan; fpatan; fdecstp; fincstp; fnop; fbld tbyte ptr [bx]; fbstp tbyte ptr [bx]; db $F1
  finit; fninit; fclex; fnclex; fstsw ax; fnstsw [bx]; fstcw [bx]; fldcw [bx]; fsave [bx]; frstor [bx]; fnstenv [bx]; db $F1
  fld qword ptr es:[bx]; fnstcw es:[bx]; fwait; wait; db $F1
  db $F1
end;

procedure Restore(Code: PChar);
const Prefixes: array[0..3] of Char = #$3E#$36#$2E#$26;
begin
  while (Code[0] <> #$F1) or (Code[1] <> #$F1) do
  begin
    if Code[0] = #$CD then
      case Code[1] of
        #$34..#$3B: begin Code[0] := #$9B; Inc(Code[1], $D8 - $34) end;
        #$3C: begin Code[0] := #$9B; Code[1] := Prefixes[Ord(Code[2]) shr 6]; Byte(Code[2]) := Ord(Code[2]) or $C0 end;
        #$3D: begin Code[0] := #$90; Code[1] := #$9B end;
      end;
    Inc(Code);
  end;
end;

begin
  Restore(@Forms);
  Show(@Forms);
end.
