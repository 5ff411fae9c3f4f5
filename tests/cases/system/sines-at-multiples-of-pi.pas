{ Sin and Cos reduce by the Real Pi, in Real arithmetic, which decides the sign of a zero in a table. }
var degrees: Integer;
begin
  degrees := -360;
  while degrees <= 720 do
  begin
    WriteLn(degrees:5, Sin(degrees * Pi / 180):9:4, Cos(degrees * Pi / 180):9:4);
    Inc(degrees, 90);
  end;
  WriteLn(Sin(Pi), Sin(2 * Pi), Cos(Pi / 2));
end.
