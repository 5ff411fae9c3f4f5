{ Arithmetic that Pascal cannot do: long numbers with carries, a CRC in 32-bit registers, and a fractal on the 8087.
  Reads the number of rounds. }
{$G+,N+}
const
  Words = 1000;
var
  Number: array[0..Words - 1] of Word;
  Table: array[Byte] of LongInt;
  Round, Rounds, Crc, Turns: LongInt;
  I, Bit: Integer;

procedure MultiplyAndAdd(Factor, Term: Word); assembler;
asm
  mov si, offset Number
  mov cx, Words
  mov bx, Term
@next:
  mov ax, [si]
  mul Factor
  add ax, bx
  adc dx, 0
  mov [si], ax
  mov bx, dx
  add si, 2
  loop @next
end;

function Divide(Divisor: Word): Word; assembler;
asm
  mov si, offset Number + 2 * (Words - 1)
  mov cx, Words
  xor dx, dx
@next:
  mov ax, [si]
  div Divisor
  mov [si], ax
  sub si, 2
  loop @next
  mov ax, dx
end;

procedure UpdateCrc; assembler;
asm
  db 66h; mov dx, word ptr Crc
  mov si, offset Number
  mov cx, 2 * Words
@next:
  lodsb
  xor al, dl
  xor ah, ah
  mov bx, ax
  shl bx, 2
  db 66h; shr dx, 8
  db 66h; xor dx, word ptr Table[bx]
  loop @next
  db 66h; mov word ptr Crc, dx
end;

{ Sixteenths are exact, and every turn is rounded to a Single, so that all coprocessors agree. }
function Escape(Real, Imaginary: Single): Word; assembler;
const
  Limit: Single = 4;
var
  X, Y: Single;
  Status: Word;
asm
  fldz; fst X; fstp Y
  mov cx, 30
@next:
  fld X; fmul st, st
  fld Y; fmul st, st
  fld st(1); fadd st, st(1)
  fcomp Limit
  fstsw Status
  fsubp st(1), st; fadd Real
  fld X; fmul Y; fadd st, st; fadd Imaginary
  fstp Y; fstp X
  mov ax, Status
  sahf
  ja @done
  loop @next
@done:
  mov ax, cx
end;

begin
  ReadLn(Rounds);
  for I := 0 to 255 do
  begin
    Crc := I;
    for Bit := 1 to 8 do Crc := Crc shr 1 xor ($EDB88320 * (Crc and 1));
    Table[I] := Crc
  end;
  for Round := 1 to Rounds do
  begin
    MultiplyAndAdd(40009, Word(Round));
    MultiplyAndAdd(251, Divide(997));
    UpdateCrc;
    for I := 0 to 7 do Inc(Turns, Escape(I / 4 - 1.5, Round mod 16 / 16))
  end;
  WriteLn(Crc, ' ', Turns)
end.
