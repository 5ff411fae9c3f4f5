{ The last other process may end while the main program is between a for loop's test and its increment. }
var I, Turn, Sum: Integer;
procedure Brief; begin end;
begin
  for Turn := 1 to 200 do
  begin
    start(Brief);
    for I := 1 to 10 do Inc(Sum)
  end;
  WriteLn(Sum)
end.
