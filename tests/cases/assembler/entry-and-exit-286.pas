{ Under $G+ it has ENTER and LEAVE. }
{$S-,G+}
type Shape = object Tag, Size: Word; procedure Draw(X: Word); end;

procedure Show(Code: PChar; Count: Integer);
var I: Integer;
begin
  for I := 0 to Count - 1 do Write(Ord(Code[I]):4);
  WriteLn;
end;

procedure Bare; assembler; asm nop end;
procedure Distant(A: Word); far; assembler; asm ret end;
procedure Locals; assembler; var A: Byte; B: Word; asm mov al, A; mov ax, B end;
procedure Large; assembler; var A: array[1..300] of Byte; asm end;
function Value: LongInt; assembler; var A: Word; asm mov ax, A end;
function Name(const S: string; Open: array of Byte): string; assembler; asm les di, @Result; lds si, S end;
procedure Shape.Draw(X: Word); assembler; asm les di, Self; mov ax, es:[di].Size; mov ax, X end;

procedure Outer(X: Word);
  procedure Inner; assembler; asm mov ax, X end;
begin
  Show(@Inner, 10);
end;

begin
  Show(@Bare, 2);
  Show(@Distant, 8);
  Show(@Locals, 12);
  Show(@Large, 6);
  Show(@Value, 9);
  Show(@Name, 13);
  Show(@Shape.Draw, 17);
  Outer(0);
end.
