{ A jump starts long, and shrinks if it reaches while it is still long. Each line has the bytes that are not zero. }
procedure Show(Code: PChar);
begin
  while Code^ <> #$C3 do
  begin
    if Code^ <> #0 then Write(Ord(Code^):4);
    Inc(Code);
  end;
  WriteLn;
end;

procedure P0; assembler; { over 126 bytes }
asm
  jmp @a
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0,0
  @a:
end;

procedure P1; assembler; { over 127 bytes }
asm
  jmp @a
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0,0,0
  @a:
end;

procedure P2; assembler; { over 124 bytes }
asm
  jz @a
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
  @a:
end;

procedure P3; assembler; { over 125 bytes }
asm
  jz @a
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0
  @a:
end;

procedure P4; assembler; { over 126 bytes }
asm
  loop @a
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0,0
  @a:
end;

procedure P5; assembler; { over 126 bytes }
asm
  @a:
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0,0
  jmp @a
end;

procedure P6; assembler; { over 127 bytes }
asm
  @a:
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0,0,0
  jmp @a
end;

procedure P7; assembler; { over 126 bytes }
asm
  @a:
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0,0
  jz @a
end;

procedure P8; assembler; { over 127 bytes }
asm
  @a:
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0,0,0
  jz @a
end;

procedure P9; assembler; { over 124 bytes }
asm
  jmp @a; jz @b; @b:
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
  @a:
end;

procedure P10; assembler; { over 125 bytes }
asm
  jmp @a; jz @b; @b:
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0
  @a:
end;

procedure P11; assembler; { over 121 bytes }
asm
  @a: jz @b
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0
  jz @a; @b:
end;

procedure P12; assembler; { over 122 bytes }
asm
  @a: jz @b
  dd 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0; db 0,0
  jz @a; @b:
end;

begin
  Show(@P0);
  Show(@P1);
  Show(@P2);
  Show(@P3);
  Show(@P4);
  Show(@P5);
  Show(@P6);
  Show(@P7);
  Show(@P8);
  Show(@P9);
  Show(@P10);
  Show(@P11);
  Show(@P12);
end.
