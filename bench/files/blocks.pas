{ Writes a file of some megabytes and copies it, 32768 bytes at a time. }
const
  Size = 32768;
var
  Source, Target: file;
  Block: array[1..Size] of Byte;
  Megabytes, I, Sum: LongInt;
  Count: Word;
begin
  ReadLn(Megabytes);
  Assign(Source, 'source.bin');
  Rewrite(Source, 1);
  for I := 1 to Megabytes * (1048576 div Size) do
  begin
    Block[1] := I and 255;
    BlockWrite(Source, Block, Size)
  end;
  Seek(Source, 0);
  Assign(Target, 'target.bin');
  Rewrite(Target, 1);
  Sum := 0;
  repeat
    BlockRead(Source, Block, Size, Count);
    BlockWrite(Target, Block, Count);
    Inc(Sum, Block[1])
  until Count = 0;
  Close(Source); Erase(Source);
  Close(Target); Erase(Target);
  WriteLn(Sum)
end.
