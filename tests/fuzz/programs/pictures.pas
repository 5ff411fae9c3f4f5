{ Video modes, and unit Graph with any arguments. }
{$F+,O+}
unit Pictures;
interface

procedure AnyDrawing;

implementation
uses Dos, Graph, Script;

procedure SetMode;
const Modes: array[0..7] of Byte = (1, 3, 4, 6, $0D, $10, $12, $13);
var Regs: Registers;
begin
  Regs.AX := Modes[AnyByte mod 8];
  Regs.BX := $100 + AnyByte mod 8;
  if AnyByte > 200 then Regs.AX := $4F02;
  Intr($10, Regs)
end;

procedure AnyDrawing;
var Driver, Mode: Integer;
begin
  case AnyByte mod 24 of
    0..3: begin Driver := AnyByte mod 11; Mode := AnyByte mod 3; InitGraph(Driver, Mode, '') end;
    4, 5: SetMode;
    6: SetViewPort(AnyWord, AnyWord, AnyWord, AnyWord, Odd(AnyByte));
    7: begin SetActivePage(AnyWord); SetVisualPage(AnyWord) end;
    8: begin SetLineStyle(AnyWord, AnyWord, AnyWord); SetFillStyle(AnyWord, AnyWord); SetWriteMode(AnyWord) end;
    9: PutPixel(AnyWord, AnyWord, GetPixel(AnyWord, AnyWord) + 1);
    10: Line(AnyWord, AnyWord, AnyWord, AnyWord);
    11: Bar3D(AnyWord, AnyWord, AnyWord, AnyWord, AnyWord, True);
    12: Ellipse(AnyWord, AnyWord, AnyWord, AnyWord, AnyWord, AnyWord);
    13: FillEllipse(AnyWord, AnyWord, AnyWord, AnyWord);
    14: Sector(AnyWord, AnyWord, AnyWord, AnyWord, AnyWord, AnyWord);
    15: FillPoly(AnyByte, AnyPointer^);
    16: FloodFill(AnyWord, AnyWord, AnyWord);
    17: GetImage(AnyWord, AnyWord, AnyWord, AnyWord, AnyPointer^);
    18: PutImage(AnyWord, AnyWord, AnyPointer^, AnyWord);
    19: begin SetTextStyle(AnyWord, AnyWord, AnyWord); SetTextJustify(AnyWord, AnyWord) end;
    20: SetUserCharSize(AnyWord, AnyWord, AnyWord, AnyWord);
    21: OutTextXY(AnyWord, AnyWord, PString(AnyPointer)^);
    22: begin SetAllPalette(AnyPointer^); SetAspectRatio(AnyWord, AnyWord) end;
    23: if RegisterBGIfont(AnyPointer) < 0 then CloseGraph
  end
end;

end.
