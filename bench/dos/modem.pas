{ Assembler: the inner loops of a file transfer, which escape a block and take its CRC. Free Pascal gets them in Pascal. }
program Modem;
uses Dice;
const BlockSize = 1024; Escape = $18;
type TPacket = array[0..2 * BlockSize - 1] of Byte;
var Table: array[Byte] of Word; Block, Packet: TPacket; Scale, Turn: LongInt; I, Bit: Integer; Size, Value: Word;

{$IFDEF FPC}
function Crc(var Data: TPacket; Count: Word): Word;
var I: Integer; Sum: Word;
begin
  Sum := 0;
  for I := 0 to Count - 1 do Sum := Word(Sum shl 8) xor Table[(Sum shr 8) xor Data[I]];
  Crc := Sum
end;

function Encode(var Source, Target: TPacket; Count: Word): Word;
var I, Size: Integer;
begin
  Size := 0;
  for I := 0 to Count - 1 do
  begin
    if Source[I] < 32 then
    begin
      Target[Size] := Escape; Inc(Size); Target[Size] := Source[I] xor $40
    end
    else Target[Size] := Source[I];
    Inc(Size)
  end;
  Encode := Size
end;
{$ELSE}
function Crc(var Data: TPacket; Count: Word): Word; assembler;
asm
        les di, Data
        mov cx, Count
        xor ax, ax
@Next:  mov bl, es:[di]
        inc di
        xor bl, ah
        xor bh, bh
        shl bx, 1
        mov ah, al
        xor al, al
        xor ax, word ptr Table[bx]
        loop @Next
end;

function Encode(var Source, Target: TPacket; Count: Word): Word; assembler;
asm
        push ds
        lds si, Source
        les di, Target
        mov dx, di
        mov cx, Count
        cld
@Next:  lodsb
        cmp al, 32
        jae @Plain
        mov byte ptr es:[di], Escape
        inc di
        xor al, $40
@Plain: stosb
        loop @Next
        mov ax, di
        sub ax, dx
        pop ds
end;
{$ENDIF}

begin
  ReadLn(Scale);
  for I := 0 to 255 do
  begin
    Value := I shl 8;
    for Bit := 1 to 8 do
      if Value >= $8000 then Value := Word(Value shl 1) xor $1021 else Value := Value shl 1;
    Table[I] := Value
  end;
  for I := 0 to BlockSize - 1 do Block[I] := Rand(256);
  for Turn := 1 to Scale * 100 do
  begin
    for I := 1 to 16 do
    begin
      Value := Rand(BlockSize); Block[Value] := Rand(256)
    end;
    Size := Encode(Block, Packet, BlockSize);
    Mix(Crc(Packet, Size))
  end;
  WriteLn('Checksum ', Check)
end.
