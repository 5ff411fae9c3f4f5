{ Repeats one kind of drawing in VGAHi: draw KIND ROUNDS DRIVERS. }
{$R-,S-,Q-}
uses Graph;
var
  Driver, Mode, Code, I, X, Y: Integer;
  Rounds, Round: LongInt;
  Kind: string;
  Sprite: Pointer;
  Corners: array[0..3] of PointType;

procedure Pixels;
begin
  for Y := 0 to 199 do for X := 0 to 499 do PutPixel(X, Y, X + Y + Round)
end;

procedure Lines;
begin
  for I := 1 to 1000 do begin
    SetColor(I and 15);
    Line(Random(640), Random(480), Random(640), Random(480))
  end
end;

procedure Bars;
begin
  for I := 1 to 1000 do begin
    SetFillStyle(1 + I mod 11, I and 15);
    Bar(Random(640), Random(480), Random(640), Random(480))
  end
end;

procedure Polygons;
begin
  for I := 1 to 100 do begin
    for X := 0 to 3 do with Corners[X] do begin X := Random(640); Y := Random(480) end;
    SetFillStyle(1 + I mod 11, I and 15);
    FillPoly(4, Corners)
  end
end;

procedure Ellipses;
begin
  for I := 1 to 100 do begin
    SetFillStyle(1 + I mod 11, I and 15);
    FillEllipse(Random(640), Random(480), Random(150), Random(150))
  end
end;

procedure Floods;
begin
  for I := 1 to 10 do begin
    SetFillStyle(SolidFill, I);
    FloodFill(320, 240, White)
  end
end;

procedure Sprites;
begin
  for I := 1 to 1000 do PutImage(Random(576), Random(416), Sprite^, I and 1)
end;

begin
  Kind := ParamStr(1);
  Val(ParamStr(2), Rounds, Code);
  Driver := VGA;
  Mode := VGAHi;
  InitGraph(Driver, Mode, ParamStr(3));
  Circle(320, 240, 200);
  Rectangle(200, 150, 260, 300);
  GetMem(Sprite, ImageSize(0, 0, 63, 63));
  GetImage(180, 130, 243, 193, Sprite^);
  for Round := 1 to Rounds do
    if Kind = 'PutPixel' then Pixels
    else if Kind = 'Line' then Lines
    else if Kind = 'Bar' then Bars
    else if Kind = 'FillPoly' then Polygons
    else if Kind = 'FillEllipse' then Ellipses
    else if Kind = 'FloodFill' then Floods
    else if Kind = 'PutImage' then Sprites
    else Halt(2);
  CloseGraph
end.
