{ Assembler: a toolbox's short string routines, called from Pascal. Free Pascal gets the same routines in Pascal. }
program Toolbox;
uses Dice;
var Lines: array[0..63] of string[80]; Line: string; Scale, Turn: LongInt; I, J: Integer;

{$IFDEF FPC}
procedure UpString(var S: string);
var I: Integer;
begin
  for I := 1 to Length(S) do if (S[I] >= 'a') and (S[I] <= 'z') then Dec(S[I], 32)
end;

procedure TrimRight(var S: string);
begin
  while (Length(S) > 0) and (S[Length(S)] = ' ') do Dec(S[0])
end;

function CharPos(C: Char; const S: string): Byte;
begin
  CharPos := Pos(C, S)
end;

function Max(A, B: Integer): Integer;
begin
  if A > B then Max := A else Max := B
end;
{$ELSE}
procedure UpString(var S: string); assembler;
asm
        les di, S
        mov cl, es:[di]
        xor ch, ch
        jcxz @Done
@Next:  inc di
        mov al, es:[di]
        cmp al, 'a'
        jb @Same
        cmp al, 'z'
        ja @Same
        sub al, 32
        mov es:[di], al
@Same:  loop @Next
@Done:
end;

procedure TrimRight(var S: string); assembler;
asm
        les di, S
        mov bl, es:[di]
        xor bh, bh
@Next:  or bx, bx
        jz @Done
        cmp byte ptr es:[di + bx], ' '
        jne @Done
        dec bx
        jmp @Next
@Done:  mov es:[di], bl
end;

function CharPos(C: Char; const S: string): Byte; assembler;
asm
        les di, S
        mov cl, es:[di]
        xor ch, ch
        mov bx, cx
        jcxz @None
        inc di
        mov al, C
        cld
        repne scasb
        jne @None
        mov ax, bx
        sub ax, cx
        jmp @Done
@None:  xor ax, ax
@Done:
end;

function Max(A, B: Integer): Integer;
inline($58/$5B/$39/$D8/$7F/$02/$89/$D8); { pop ax; pop bx; cmp ax, bx; jg +2; mov ax, bx }
{$ENDIF}

begin
  ReadLn(Scale);
  for I := 0 to 63 do
  begin
    Lines[I] := '';
    for J := 0 to 10 + Rand(40) do
      if Rand(6) = 0 then Lines[I] := Lines[I] + ' ' else Lines[I] := Lines[I] + Chr(Ord('a') + Rand(26));
    for J := 1 to Rand(8) do Lines[I] := Lines[I] + ' '
  end;
  for Turn := 1 to Scale * 10000 do
  begin
    Line := Lines[Rand(64)];
    TrimRight(Line);
    UpString(Line);
    Mix(Max(CharPos('E', Line), CharPos(' ', Line)) + Length(Line))
  end;
  WriteLn('Checksum ', Check)
end.
