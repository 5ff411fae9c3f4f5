{ A .CHR font of our own, from its file and then from memory. }
uses Graph;
var log: Text; driver, mode, font: Integer; f: file; data: array[0..199] of Byte;
const
  Header: string[40] = 'PK'#8#8'BGI test'#26#128#0'MINE'#72#0#1#0#1#0;
  Description: array[1..46] of Byte = (
    43, 2, 0, 0, 65, 22, 0, 0, 8, 0, 254, 0, 0, 0, 0, 0, 0, 0, 12, 0, 8, 5,
    128, 0, 131, 136, 134, 128, 129, 131, 136, 0, 0, 0,
    128, 8, 128, 254, 131, 130, 128, 132, 133, 0, 0, 0);
procedure Picture(x1, y1, x2, y2: Integer);
const Digit: string[16] = '.123456789ABCDEF';
var x, y: Integer;
begin
  GraphDefaults;
  for y := y1 to y2 do begin
    for x := x1 to x2 do Write(log, Digit[GetPixel(x, y) and 15 + 1]);
    WriteLn(log)
  end;
  ClearDevice
end;
begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  driver := VGA; mode := VGAHi;
  InitGraph(driver, mode, 'T:\BGI');
  Assign(f, 'MINE.CHR'); Rewrite(f, 1);
  FillChar(data, SizeOf(data), 0);
  Move(Header[1], data, Length(Header)); Move(Description, data[128], SizeOf(Description));
  BlockWrite(f, data, SizeOf(data)); Close(f);
  font := InstallUserFont('mine');
  SetTextStyle(font, HorizDir, 4); WriteLn(log, font, ' ', GraphResult, ' ', TextWidth('ABC'), ' ', TextHeight('A'));
  SetColor(1); OutTextXY(0, 0, 'ABCA');
  SetColor(2); SetTextStyle(font, VertDir, 2); OutTextXY(26, 0, 'ABA');
  SetColor(3); SetTextStyle(font, HorizDir, 0); SetUserCharSize(5, 2, 3, 2);
  SetTextJustify(CenterText, CenterText); OutTextXY(56, 6, 'AB');
  Picture(0, 0, 79, 16);
  SetTextStyle(InstallUserFont('NONE'), HorizDir, 1); WriteLn(log, GraphErrorMsg(GraphResult));
  Erase(f);
  WriteLn(log, RegisterBGIfont(@data));
  SetTextStyle(font, HorizDir, 7); WriteLn(log, GraphResult, ' ', TextWidth('ABC'));
  CloseGraph; Close(log)
end.
