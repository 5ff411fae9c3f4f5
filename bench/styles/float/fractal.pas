{ Real in local variables: the Mandelbrot set. }
program Fractal;
var Scale, Pass, Total: LongInt; Row, Column: Integer;

function Escape(CX, CY: Real): Integer;
var X, Y, T: Real; N: Integer;
begin
  X := 0; Y := 0; N := 0;
  while (N < 100) and (X * X + Y * Y < 4) do
  begin
    T := X * X - Y * Y + CX; Y := 2 * X * Y + CY; X := T; Inc(N)
  end;
  Escape := N
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    Total := 0;
    for Row := -50 to 50 do
      for Column := -100 to 50 do Inc(Total, Escape(Column / 51, Row / 41))
  end;
  WriteLn(Total div 1000)
end.
