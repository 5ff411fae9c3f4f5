{ A demo's inner loops: a fire effect and a rotating texture, a byte at a time. Reads the number of frames. }
{$G+}
const
  Width = 320;
  Height = 200;
type
  Picture = array[0..65527] of Byte;
var
  Flames, Screen: ^Picture;
  Seed, Sum: Word;
  Frame, Frames: LongInt;

procedure Stoke; assembler;
asm
  les di, Flames
  add di, Width * Height
  mov cx, 2 * Width
  mov bx, Seed
@next:
  imul bx, bx, 25173
  add bx, 13849
  mov al, bh
  stosb
  loop @next
  mov Seed, bx
end;

procedure Burn; assembler;
asm
  push ds
  lds si, Flames
  mov cx, Width * Height
  xor bh, bh
@next:
  xor ax, ax
  mov al, [si + Width - 1]
  mov bl, [si + Width]
  add ax, bx
  add al, [si + Width + 1]
  adc ah, 0
  mov bl, [si + 2 * Width]
  add ax, bx
  shr ax, 2
  jz @cold
  dec ax
@cold:
  mov [si], al
  inc si
  dec cx
  jnz @next
  pop ds
end;

{ The steps are patched into the loop, as there are no registers left for them. }
procedure DrawRow(Row, U, V, StepU, StepV: Word); assembler;
asm
  mov ax, StepU; mov word ptr cs:[@u + 2], ax
  mov ax, StepV; mov word ptr cs:[@v + 2], ax
  push ds
  les di, Screen
  imul ax, Row, Width
  add di, ax
  mov dx, U
  mov si, V
  mov cx, Width
  mov ds, word ptr Flames + 2
  jmp @u
@u: add dx, 1234h
@v: add si, 1234h
  mov bx, si
  and bh, 127
  mov bl, dh
  mov al, [bx]
  stosb
  loop @u
  pop ds
end;

function Checksum: Word; assembler;
asm
  push ds
  lds si, Screen
  mov cx, Width * Height / 2
  xor dx, dx
@next:
  lodsw
  rol dx, 1
  xor dx, ax
  loop @next
  mov ax, dx
  pop ds
end;

var
  Row: Word;
begin
  ReadLn(Frames);
  GetMem(Flames, 65520);
  GetMem(Screen, 65520);
  FillChar(Flames^, 65520, 0);
  for Frame := 1 to Frames do
  begin
    Stoke;
    Burn;
    for Row := 0 to Height - 1 do
      DrawRow(Row, Row * 77, Row * 200 + Word(Frame), 200 + Frame mod 100, Frame mod 300);
    Sum := Sum * 3 + Checksum
  end;
  WriteLn(Sum)
end.
