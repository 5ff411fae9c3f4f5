{ Checksums of random figures, with random styles, viewports, write modes and aspect ratios, on four screens. }
{$R-,Q-}
uses Graph;
const
  Kinds: array[0..8] of string[8] = ('lines', 'bars', 'arcs', 'ellipses', 'sectors', 'polygons', 'floods', 'images', 'text');
  Screens: array[0..3, 0..1] of Integer = ((VGA, VGAHi), (EGA, EGAHi), (CGA, CGAC1), (CGA, CGAHi));
var
  log: Text;
  driver, mode, screen, kind, batch, scene, reach: Integer;
  usualX, usualY: Word;
  sum: LongInt;
  image: array[0..5200] of LongInt;

procedure Mix(value: LongInt); begin sum := sum * 31 + value + value shr 15 end;
function Place: Integer; begin Place := 60 + Random(2 * reach + 1) - reach end;

function Angle: Word;
begin
  case Random(6) of 0: Angle := 90 * Random(5); 1: Angle := Random(450); 2: Angle := Word(-2 - Random(90))
  else Angle := Random(361) end
end;

procedure ChooseStyle;
var rows: FillPatternType; i, left, top: Integer;
begin
  GraphDefaults;
  reach := 3 + Random(3) * Random(60);
  left := Random(40); top := Random(40);
  SetViewPort(left, top, left + 60 + Random(150), top + 60 + Random(55), (kind = 6) or (Random(4) > 0));
  SetColor(Random(16));
  SetFillStyle(Random(12), Random(16));
  for i := 1 to 8 do rows[i] := Random(256);
  if Random(6) = 0 then SetFillPattern(rows, 1);
  if Random(2) = 0 then SetLineStyle(Random(5), Random(65535), 1 + 2 * Random(2));
  SetWriteMode(Ord(Random(3) = 0));
  if Random(5) = 0 then SetAspectRatio(3000 + Random(12000), 10000) else SetAspectRatio(usualX, usualY)
end;

procedure DrawFigure;
var corners: array[0..7] of PointType; ends: ArcCoordsType; i: Integer; first: Word;
begin
  for i := 0 to 7 do begin corners[i].X := Place; corners[i].Y := Place end;
  if Random(3) = 0 then corners[1 + Random(7)] := corners[0];
  first := Angle;
  with corners[0] do
    case kind of
      0: begin Line(X, Y, Place, Place); Rectangle(X, Y, Place, Place); MoveTo(X, Y); LineRel(Place - 60, 0) end;
      1: if Random(2) = 0 then Bar(X, Y, Place, Place) else Bar3D(X, Y, Place, Place, Random(20), Random(2) = 0);
      2: case Random(3) of
           0: Circle(X, Y, Random(reach));
           1: Arc(X, Y, first mod 360, first mod 360 + 1 + Random(3) * Random(100), Random(reach));
           2: Ellipse(X, Y, Random(361), 361 + Random(90), Random(reach), Random(reach))
         end;
      3: FillEllipse(X, Y, Random(reach), Random(reach));
      4: if Random(2) = 0 then PieSlice(X, Y, first, Angle, Random(reach))
         else Sector(X, Y, first, Angle, Random(reach), Random(reach));
      5: if Random(3) = 0 then DrawPoly(Random(9), corners) else FillPoly(Random(9), corners);
      6: begin Circle(60, 60, Random(60)); Line(X, Y, Place, Place); FloodFill(Place, Place, GetColor) end;
      7: begin
           FillEllipse(X, Y, 20, 9);
           GetImage(Random(90), Random(90), Random(90), Random(90), image);
           PutImage(X, Y, image, Random(5))
         end;
      8: begin { of the blocks, whose shapes are the same in every font }
           SetTextStyle(DefaultFont, Random(2), Random(5));
           SetTextJustify(Random(3), Random(3));
           MoveTo(X, Y);
           OutText(Chr(219 + Random(5)) + ' ' + Chr(219 + Random(5)))
         end
    end;
  if kind in [2..4] then begin
    GetArcCoords(ends);
    with ends do begin Mix(Xstart); Mix(Ystart); Mix(Xend); Mix(Yend) end
  end;
  Mix(GetX); Mix(GetY)
end;

procedure MixPicture;
var i: Integer;
begin
  GraphDefaults;
  GetImage(0, 0, 255, 159, image);
  for i := 1 to ImageSize(0, 0, 255, 159) div 4 - 1 do if image[i] <> 0 then Mix(image[i] + i);
  ClearDevice
end;

begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  for screen := 0 to 3 do begin
    driver := Screens[screen, 0]; mode := Screens[screen, 1];
    InitGraph(driver, mode, 'T:\BGI');
    GetAspectRatio(usualX, usualY);
    WriteLn(log, GetModeName(mode));
    for kind := 0 to High(Kinds) do begin
      Write(log, Kinds[kind]:9);
      RandSeed := 100 * screen + kind;
      for batch := 1 to 3 + 5 * Ord(screen = 0) do begin
        sum := 0;
        for scene := 1 to 8 do begin ChooseStyle; DrawFigure end;
        MixPicture;
        Write(log, ' ', sum)
      end;
      WriteLn(log)
    end;
    CloseGraph
  end;
  Close(log)
end.
