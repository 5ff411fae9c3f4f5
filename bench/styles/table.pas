{ Standard output: a multiplication table and a calendar, a number at a time. }
program Table;
var Scale, Pass: LongInt; Row, Column, Day: Integer;
begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    for Row := 1 to 99 do
    begin
      for Column := 1 to 15 do Write(Row * Column:5);
      WriteLn
    end;
    for Day := 1 to 365 do
    begin
      Write('day ', Day, ' of ', Pass);
      if Day mod 7 = 0 then WriteLn('.') else Write(', ')
    end;
    for Row := 1 to 30 do
    begin
      for Column := 1 to Row do Write('*');
      WriteLn
    end
  end
end.
