{ Turbo Pascal 3's keyboard file, long files, colours and error numbers. }
{$I-}
uses Crt, Turbo3;
var log: Text; numbers: file of Integer; i: Integer; c: Char;
begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  WriteLn(log, Word(MemAvail) = System.MemAvail div 16, ' ', CBreak);
  NormVideo; Write(log, TextAttr, ' '); LowVideo; WriteLn(log, TextAttr);
  Assign(numbers, 'NUMBERS'); Reset(numbers); i := IOresult; WriteLn(log, i);
  Rewrite(numbers);
  for i := 1 to 5 do Write(numbers, i);
  LongSeek(numbers, 3); WriteLn(log, LongFilePos(numbers):3:1, ' ', LongFileSize(numbers):3:1);
  LongSeek(numbers, 5); Read(numbers, i); i := IOresult; WriteLn(log, i);
  MemW[$40:$1A] := $1E; MemW[$40:$1E] := $4800; MemW[$40:$20] := $1E61; MemW[$40:$1C] := $22;
  for i := 1 to 3 do begin Read(Kbd, c); WriteLn(log, Ord(c), ' ', KeyPressed) end;
  Close(log)
end.
