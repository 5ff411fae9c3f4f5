{ Writes integers to a text file, and reads them back. }
var
  Data: Text;
  Count, I, Value, Sum: LongInt;
begin
  ReadLn(Count);
  Assign(Data, 'numbers.txt');
  Rewrite(Data);
  for I := 1 to Count do
  begin
    Write(Data, I mod 20011 * 97, ' ');
    if I mod 10 = 0 then WriteLn(Data)
  end;
  Reset(Data);
  Sum := 0;
  for I := 1 to Count do
  begin
    Read(Data, Value);
    Sum := (Sum + Value) mod 1000003
  end;
  Close(Data); Erase(Data);
  WriteLn(Sum)
end.
