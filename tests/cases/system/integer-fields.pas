{ Integers of every length and sign, in fields of every width, written and read back. }
var F: Text; N, Back, Sum: LongInt; Width, Digits: Integer; S: string; Short: string[5];
procedure Show(N: LongInt);
begin
  for Width := 0 to 12 do
  begin
    Write(F, N:Width, ' ');
    Str(N:Width, S); Str(N:Width, Short);
    if Width mod 4 = 0 then Write('[', N:Width, '|', S, '|', Short, ']')
  end;
  WriteLn(F); WriteLn
end;
begin
  Assign(F, 'NUMBERS.TMP'); Rewrite(F);
  N := 1;
  for Digits := 1 to 9 do
  begin
    Show(N - 1); Show(-N); Show(N * 10 - 3); Show(N + N div 2);
    N := N * 10
  end;
  Show(MaxLongInt); Show(-MaxLongInt - 1);
  Reset(F); Sum := 0;
  while not SeekEof(F) do begin Read(F, Back); Sum := Sum * 31 + Back end;
  Close(F); Erase(F);
  WriteLn(Sum)
end.
