{ Types and fields are constants that have a size. Brackets, parentheses and dots add. }
type
  Point = record X, Y: Word end;
  Item = record Tag: Byte; Count: Word; Place: Point; AX: Word; Cells: array[0..3] of Byte end;
const
  Count = 100; Big = $12345678; Letter = 'A';
var
  Timer: Word absolute $40:$6C;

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

procedure Forms(B: Byte; W: Word; var V: Item; S: string); assembler;
var It: Item; L: LongInt;
asm
  db $F1
  mov al, B; mov ax, W; les di, V; les di, S; mov ax, word ptr V+2; mov ax, L.word[2]; mov al, byte(W); db $F1
  mov ax, It.Count; mov ax, It.Place.Y; mov ax, It.&AX; mov ax, [It+si].Count; mov ax, (It+2).Count; db $F1
  mov ax, [di].Item.Count; mov ax, Item[di].Count; mov ax, Item(es:[di]).Count; mov ax, (Item ptr [di]).Count; db $F1
  mov ax, [di+Item.Count]; mov ax, [di].Count; mov ax, Item.Count; mov ax, Item.Count[Count]; mov ax, [Item.Count]; db $F1
  mov [bx+Item.Tag], 1; mov [bx].Item.Count, 1; mov [bx], Item.Count; mov [bx], byte(5); mov word [bx], 5; db $F1
  mov al, W+Item.Tag; mov ax, W[Item.Tag]; mov al, byte ptr W[1]; mov al, Item.Cells.byte[di]; db $F1
  mov ax, 2[bx][si]; mov ax, -2[bp]; mov ax, [bx]-2; mov ax, [bx].2; mov ax, si+[bx]; mov ax, es:5; mov ax, [es:bx]; db $F1
  mov ax, type It; mov ax, type V; mov ax, type S; mov ax, type Item.Place*2; mov ax, type Forms; mov ax, type far; db $F1
  mov ax, Timer; mov ax, seg Timer; mov ax, offset Timer; mov ax, offset W; mov ax, offset L-offset It; db $F1
  mov ax, Big shr 16; mov al, Letter; mov ax, True; mov ax, System.MaxInt; mov ax, 'ab'; db $F1
  dw 10b, 10o, 10d, 10h, $10, 0Ah, 1Bh; db $F1
  dw 7/2, -7/2, 7 mod 2, -7 mod 2, 1 shl 4, 1+2*3, high $1234, low $1234+1; dd -1 shr 4, 1 shl 32; db $F1
  dw not 1+1, not 1 and 3, 1 or 2 and 4, 1 xor 3 and 1, 1 xor 1 or 1, 1+2 and 2; db $F1
  @at: mov ax, offset W {a comment ends an instruction} nop {$IFDEF Absent} int 3 {$ELSE} clc {$ENDIF} stc; db $F1
  db $F1
end;

begin
  Show(PChar(@Forms) + 15);
end.
