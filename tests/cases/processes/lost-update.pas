{ The same seed gives the same interleaving under every engine, with hot code before and after it. }
var
  N, Round: Integer;
  Sum, I: LongInt;

procedure Add;
var
  I, Temp: Integer;
begin
  for I := 1 to 10 do
  begin
    Temp := N;
    N := Temp + 1
  end
end;

begin
  for Round := 1 to 5 do
  begin
    for I := 1 to 20000 do Sum := Sum + I mod 7;
    N := 0;
    cobegin Add; Add; Add coend;
    WriteLn(N, ' ', Sum, ' ', clock)
  end
end.
