{ Draws the Mandelbrot set in characters, with Turbo Pascal's six-byte Real. }
program Mandelbrot;

const
  Columns = 78;
  Rows = 29;
  Limit = 1000;
  Shades: string[11] = '  ..,:;-=+*';

{ How many steps the point takes to escape, or Limit if it does not. }
function Steps(Re, Im: Real): Integer;
var
  X, Y, NextX: Real;
  Count: Integer;
begin
  X := 0;
  Y := 0;
  Count := 0;
  while (Count < Limit) and (Sqr(X) + Sqr(Y) <= 4) do
  begin
    NextX := Sqr(X) - Sqr(Y) + Re;
    Y := 2 * X * Y + Im;
    X := NextX;
    Inc(Count);
  end;
  Steps := Count;
end;

function Shade(Count: Integer): Char;
begin
  if Count = Limit then
    Shade := '#'
  else if Count > Length(Shades) then
    Shade := '%'
  else
    Shade := Shades[Count];
end;

var
  Row, Column: Integer;
begin
  for Row := 0 to Rows - 1 do
  begin
    for Column := 0 to Columns - 1 do
      Write(Shade(Steps(Column / 26 - 2.15, (Row - Rows div 2) / 12)));
    WriteLn;
  end;
end.
