{ A tour of the DOS machine under a program. Turbo Pascal 7 prints the same. }
program Machine;

type
  TBytes = array[0..5] of Byte;
  TLink = record
    Next: Pointer;
    Bytes, Paragraphs: Word;
  end;

var
  Scores: array[1..3] of Integer;
  Neighbour: Integer;

function Hex(Value: Byte): string;
const
  Digits: array[0..15] of Char = '0123456789ABCDEF';
begin
  Hex := Digits[Value shr 4] + Digits[Value and 15];
end;

procedure ShowReal(Value: Real);
var
  Bytes: TBytes absolute Value;
  I: Integer;
begin
  Write('The Real', Value, ' is the six bytes');
  for I := 0 to 5 do Write(' ', Hex(Bytes[I]));
  WriteLn;
end;

procedure ShowOverrun;
var
  I: Integer;
begin
  for I := 1 to 4 do Scores[I] := 11 * I;
  WriteLn('Scores[4] does not exist, so the next global gets its value: ', Neighbour);
end;

procedure ShowFrame(Argument: Word);
var
  Local: Word;
begin
  Local := 0;
  WriteLn('An argument lies ', Ofs(Argument) - Ofs(Local), ' bytes above the first local, and reads ',
    MemW[SSeg:Ofs(Local) + 6], ' from there');
end;

procedure ShowHeap;
var
  First, Second: Pointer;
begin
  GetMem(First, 100);
  GetMem(Second, 1);
  FreeMem(First, 100);
  with TLink(FreeList^) do
    WriteLn('Freeing 100 bytes leaves a hole of ', 16 * Paragraphs + Bytes, ' on the free list');
  FreeMem(Second, 1);
end;

begin
  ShowReal(Pi);
  ShowOverrun;
  ShowFrame(1992);
  ShowHeap;
  WriteLn('The program segment prefix starts with INT ', Hex(Mem[PrefixSeg:1]), 'h');
end.
