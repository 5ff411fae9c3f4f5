{ The modes of each driver, and drawing on a page that is not shown. }
uses Dos, Graph;
var log: Text; driver, mode, i, m, first, last: Integer; x, y: Word; colours: PaletteType; r: Registers;
const Drivers: array[1..7] of Integer = (CGA, MCGA, EGA, HercMono, ATT400, VGA, PC3270);
begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  for driver := Detect to 11 do begin GetModeRange(driver, first, last); Write(log, first, '..', last, ' ') end;
  WriteLn(log);
  for i := Low(Drivers) to High(Drivers) do begin
    GetModeRange(Drivers[i], first, last);
    for m := first to last do begin
      driver := Drivers[i]; mode := m;
      InitGraph(driver, mode, 'T:\BGI');
      GetAspectRatio(x, y); GetDefaultPalette(colours);
      Write(log, GetDriverName, ' ', GetModeName(m), ' ', GetMaxMode, ' ', GetMaxX, ' ', GetMaxY, ' ', GetMaxColor);
      WriteLn(log, ' ', GetPaletteSize, ' ', x, ' ', ImageSize(0, 0, 9, 9), ' ', colours.Colors[6], ' ', colours.Colors[9]);
      CloseGraph
    end
  end;
  m := Detect; InitGraph(m, m, 'T:\BGI'); WriteLn(log, m, ' ', GetMaxY); { one variable for both }
  r.AX := $0D; Intr($10, r); PutPixel(600, 400, 15); WriteLn(log, GetPixel(600, 400), ' ', Mem[$A000:400 * 80 + 75]);
  CloseGraph;
  driver := EGA; mode := EGAHi;
  InitGraph(driver, mode, 'T:\BGI');
  PutPixel(0, 0, 1); SetActivePage(1); PutPixel(1, 0, 3); SetVisualPage(1);
  WriteLn(log, GetPixel(0, 0), GetPixel(1, 0), ' ', Mem[$40:$62]);
  ClearDevice; SetActivePage(0); WriteLn(log, GetPixel(0, 0), GetPixel(1, 0));
  CloseGraph; Close(log)
end.
