{ Odd modes, a cursor that the BIOS has put outside the window, and the order of Crt's variables. }
uses Crt, Dos;
var log: Text; r: Registers;
procedure WriteAt(place: Word);
begin
  r.AH := 2; r.BH := 0; r.DX := place; Intr($10, r);
  Write('abc'); WriteLn(log, WhereX, ',', WhereY)
end;
begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  WriteLn(log, Ofs(CheckSnow) - Ofs(CheckBreak), ' ', Ofs(WindMax) - Ofs(CheckBreak), ' ', CheckSnow);
  TextMode(Mono); WriteLn(log, LastMode, ' ', MemW[$40:$63]);
  TextMode($13); WriteLn(log, LastMode);
  TextMode(CO40 + Font8x8); WriteLn(log, LastMode, ' ', WindMax);
  TextMode(CO80);
  TextAttr := $F4; TextColor(3); TextBackground(9); Write(log, TextAttr, ' '); TextColor(35); WriteLn(log, TextAttr);
  Window(10, 10, 20, 20); WriteAt($0102); WriteAt($1730);
  Close(log)
end.
