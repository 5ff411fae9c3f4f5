{ Writes a disk image a sector at a time, and reads it back. }
var
  Image: file;
  Sector: array[0..127] of LongInt;
  Sectors, Number, Total: LongInt;
begin
  ReadLn(Sectors);
  Assign(Image, 'disk.img');
  Rewrite(Image, SizeOf(Sector));
  for Number := 1 to Sectors do
  begin
    Sector[0] := Number mod 1000;
    BlockWrite(Image, Sector, 1)
  end;
  Reset(Image, SizeOf(Sector));
  Total := 0;
  for Number := 1 to Sectors do
  begin
    BlockRead(Image, Sector, 1);
    Inc(Total, Sector[0])
  end;
  Close(Image); Erase(Image);
  WriteLn(Total)
end.
