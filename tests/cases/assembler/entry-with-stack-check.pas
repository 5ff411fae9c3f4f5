{ The stack check makes the entry longer, so a routine's own bytes start where they do in TP7. }
{$S+}
procedure Bare; assembler; asm db $F1 end;
procedure Linked(A: Word); assembler; asm db $F1 end;
procedure Locals; assembler; var A: Word; asm db $F1 end;
procedure Handler; interrupt; assembler; asm db $F1 end;
function Starts(Code: PChar; At: Word): Boolean;
begin
  Starts := Code[At] = #$F1;
end;
begin
  WriteLn(Starts(@Bare, 0), ' ', Starts(@Linked, 10), ' ', Starts(@Locals, 14), ' ', Starts(@Handler, 16));
end.
