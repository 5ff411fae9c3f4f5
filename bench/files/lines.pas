{ Writes a text file of words, and copies it line by line. }
var
  Source, Target: Text;
  Lines, I, Letters: LongInt;
  Line: string;
begin
  ReadLn(Lines);
  Assign(Source, 'lines.txt');
  Rewrite(Source);
  for I := 1 to Lines do
    WriteLn(Source, Copy('the quick brown fox jumps over the lazy dog, and then over it again', 1, I mod 68));
  Reset(Source);
  Assign(Target, 'copy.txt');
  Rewrite(Target);
  Letters := 0;
  while not Eof(Source) do
  begin
    ReadLn(Source, Line);
    WriteLn(Target, Line);
    Inc(Letters, Length(Line))
  end;
  Close(Source); Erase(Source);
  Close(Target); Erase(Target);
  WriteLn(Letters)
end.
