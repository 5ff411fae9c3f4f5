{ The remainder of a variable plus a constant, with divisors of every size and sign. }
const
  Dividends: array[1..9] of LongInt = (-2147483647, -2000000001, -8, -2, -1, 5, 12, 2000000000, 2147483647);
  Divisors: array[1..7] of LongInt = (-2000000000, -7, 1, 7, 1073741825, 1500000000, 2147483647);
var
  I, J: Integer;
begin
  for I := 1 to 9 do
  begin
    for J := 1 to 7 do
      Write((Dividends[I] + 1) mod Divisors[J], ' ');
    WriteLn((Dividends[I] + 1) mod 1500000000);
  end;
end.
