{ What each setting accepts, and what it leaves behind, also in the palette registers. }
uses Dos, Graph;
var log: Text; driver, mode, code: Integer; colours: PaletteType; rows: FillPatternType;
procedure Show;
var t: TextSettingsType; l: LineSettingsType; f: FillSettingsType; v: ViewPortType; r: Registers; x, y: Word;
begin
  Write(log, GraphResult, ' colour ', GetColor, ' ', GetBkColor, ' at ', GetX, ' ', GetY);
  GetTextSettings(t); with t do Write(log, ' text ', Font, Direction, CharSize, Horiz, Vert);
  GetLineSettings(l); with l do Write(log, ' line ', LineStyle, ' ', Pattern, ' ', Thickness);
  GetFillSettings(f); GetFillPattern(rows); Write(log, ' fill ', f.Pattern, ' ', f.Color, ' ', rows[1]);
  GetViewSettings(v); with v do Write(log, ' view ', X1, ' ', Y2, ' ', Clip);
  GetAspectRatio(x, y); GetPalette(colours); Write(log, ' aspect ', x, ' palette ', colours.Size);
  for x := 0 to 2 do begin
    r.AX := $1007; r.BX := x; Intr($10, r);
    Write(log, ' ', colours.Colors[x], '=', r.BH)
  end;
  WriteLn(log)
end;
begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  driver := VGA; mode := VGAHi;
  InitGraph(driver, mode, 'T:\BGI');
  Show;
  SetColor(300); Show;
  SetBkColor(6); Show;
  SetBkColor(20); Show;
  SetPalette(1, 44); SetPalette(2, -1); SetPalette(16, 3); Show;
  SetBkColor(1); Show;
  SetPalette(0, 5); Show;
  colours.Size := 3; colours.Colors[0] := 9; colours.Colors[1] := -1; SetAllPalette(colours); Show;
  SetLineStyle(UserBitLn, 77, ThickWidth); Show;
  SetLineStyle(5, 0, 1); Show;
  SetLineStyle(1, 0, 4); Show;
  SetFillStyle(UserFill, 2); Show;
  rows[1] := 77; SetFillPattern(rows, 4); Show;
  SetFillPattern(rows, 16); Show;
  MoveTo(5, 6); SetViewPort(0, 0, 640, 10, ClipOn); Show;
  SetViewPort(10, 10, 10, 10, ClipOff); Show;
  MoveRel(5, 6); ClearViewPort; Show;
  SetTextJustify(3, 0); Show;
  SetTextJustify(RightText, CenterText); SetTextStyle(GothicFont, VertDir, 0); Show;
  SetTextStyle(10, VertDir, 2); Show;
  SetAspectRatio(5, 7); GraphDefaults; Show;
  SetGraphMode(3); Show;
  RestoreCrtMode; SetGraphMode(VGALo); Show;
  for code := -19 to 1 do if not (-code in [8, 13]) then WriteLn(log, GraphErrorMsg(code));
  WriteLn(log, ImageSize(0, 0, 639, 203), ' ', ImageSize(0, 0, 639, 204), ' ', ImageSize(10, 10, 0, 0));
  CloseGraph; CloseGraph; WriteLn(log, GraphResult, ' ', GetGraphMode, ' ', RegisterBGIdriver(@rows));
  driver := 17; InitGraph(driver, mode, ''); WriteLn(log, driver, ' ', GraphResult);
  CloseGraph; Close(log)
end.
