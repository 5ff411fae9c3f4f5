{ Fills a typed file, reads it in order, and updates records all over it. }
type
  Account = record
    Number, Balance: LongInt;
    Owner: string[23]
  end;
var
  Data: file of Account;
  Entry: Account;
  Count, I, Place, Sum: LongInt;
begin
  ReadLn(Count);
  Assign(Data, 'records.dat');
  Rewrite(Data);
  Entry.Owner := 'nobody';
  for I := 1 to Count do
  begin
    Entry.Number := I; Entry.Balance := I mod 1000;
    Write(Data, Entry)
  end;
  Place := 0;
  for I := 1 to Count div 10 do
  begin
    Place := (Place + 7919) mod Count;
    Seek(Data, Place); Read(Data, Entry);
    Inc(Entry.Balance);
    Seek(Data, Place); Write(Data, Entry)
  end;
  Seek(Data, 0);
  Sum := 0;
  while not Eof(Data) do
  begin
    Read(Data, Entry);
    Inc(Sum, Entry.Balance)
  end;
  Close(Data); Erase(Data);
  WriteLn(Sum)
end.
