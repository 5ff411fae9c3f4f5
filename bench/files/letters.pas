{ Writes a text file a character at a time, and reads it the same way. }
var
  Data: Text;
  Count, I, Vowels: LongInt;
  Letter: Char;
begin
  ReadLn(Count);
  Assign(Data, 'letters.txt');
  Rewrite(Data);
  for I := 1 to Count do
    if I and 63 = 0 then WriteLn(Data) else Write(Data, Chr(64 + I and 31));
  Reset(Data);
  Vowels := 0;
  while not Eof(Data) do
  begin
    Read(Data, Letter);
    if Letter = 'E' then Inc(Vowels)
  end;
  Close(Data); Erase(Data);
  WriteLn(Vowels)
end.
