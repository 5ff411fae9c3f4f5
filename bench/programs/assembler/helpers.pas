{ A game's frame: Pascal that calls many short assembler routines, and copies with REP. Reads the number of frames. }
{$G+}
const
  Size = 64000;
var
  Background, Page: Pointer;
  Sprite: array[0..15, 0..15] of Byte;
  Frame, Frames: LongInt;
  Sum, I, X, Y: Word;
  Line: string;

function Smaller(A, B: Word): Word;
  inline($58/$5B/$39/$D8/$76/$01/$93);

procedure PutPixel(X, Y: Word; Colour: Byte); assembler;
asm
  les di, Page
  mov ax, Y
  shl ax, 6
  add di, ax
  shl ax, 2
  add di, ax
  add di, X
  mov al, Colour
  mov es:[di], al
end;

function GetPixel(Offset_: Word): Byte; assembler;
asm
  les di, Page
  add di, Offset_
  mov al, es:[di]
end;

procedure CopyPage(Source, Target: Pointer); assembler;
asm
  push ds
  lds si, Source
  les di, Target
  mov cx, Size / 2
  rep movsw
  pop ds
end;

procedure Fill(Target: Pointer; Count, Pattern: Word); assembler;
asm
  les di, Target
  mov cx, Count
  mov ax, Pattern
  rep stosw
end;

procedure PutSprite(X, Y: Word); assembler;
asm
  les di, Page
  imul ax, Y, 320
  add di, ax
  add di, X
  mov si, offset Sprite
  mov dx, 16
@row:
  mov cx, 8
  rep movsw
  add di, 320 - 16
  dec dx
  jnz @row
end;

procedure Upper(var S: string); assembler;
asm
  les di, S
  mov cl, es:[di]
  xor ch, ch
  jcxz @done
@next:
  inc di
  mov al, es:[di]
  cmp al, 'a'; jb @keep
  cmp al, 'z'; ja @keep
  sub byte ptr es:[di], 'a' - 'A'
@keep:
  loop @next
@done:
end;

begin
  ReadLn(Frames);
  GetMem(Background, Size);
  GetMem(Page, Size);
  for I := 0 to 255 do Sprite[I div 16, I mod 16] := I;
  for Frame := 1 to Frames do
  begin
    Fill(Background, Size div 2, Word(Frame));
    CopyPage(Background, Page);
    for I := 1 to 1000 do
    begin
      X := (X * 5 + I) and 511;
      Y := (Y * 3 + X) and 255;
      PutPixel(Smaller(X, 319), Smaller(Y, 199), Lo(I));
      Inc(Sum, GetPixel(I * 61))
    end;
    for I := 1 to 50 do PutSprite(I * 6, I * 3);
    for I := 1 to 20 do
    begin
      Line := 'Score, lives and the name of the level';
      Upper(Line);
      Inc(Sum, Ord(Line[I]))
    end
  end;
  WriteLn(Sum)
end.
