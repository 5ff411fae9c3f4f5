{ Arrays of Real: heat spreads over a plate, and its mean and deviation are taken. }
program Heat;
const N = 60;
var Old, Plate: array[0..N, 0..N] of Real; I, J, Turn: Integer; Sum, Squares: Real; Scale, Pass: LongInt;
begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    for I := 0 to N do
      for J := 0 to N do if I = 0 then Plate[I, J] := 100 else Plate[I, J] := J / 7;
    for Turn := 1 to 50 do
    begin
      Old := Plate;
      for I := 1 to N - 1 do
        for J := 1 to N - 1 do Plate[I, J] := 0.25 * (Old[I - 1, J] + Old[I + 1, J] + Old[I, J - 1] + Old[I, J + 1])
    end;
    Sum := 0; Squares := 0;
    for I := 0 to N do
      for J := 0 to N do begin Sum := Sum + Plate[I, J]; Squares := Squares + Sqr(Plate[I, J]) end
  end;
  WriteLn(Sum / Sqr(N + 1):0:4, ' ', Sqrt(Squares):0:3)
end.
