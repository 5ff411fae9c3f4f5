{ The width of every character in every font, and the size of a line at every scale. }
uses Graph;
var log: Text; driver, mode, font, size: Integer; sum: LongInt;
procedure Measure; begin Write(log, ' ', TextWidth('Hello, world'), 'x', TextHeight('H')) end;
begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  driver := VGA; mode := VGAHi;
  InitGraph(driver, mode, 'T:\BGI');
  WriteLn(log, InstallUserFont('BOLD'));
  for font := 0 to 10 do begin
    SetTextStyle(font, HorizDir, 4);
    sum := 0;
    for size := 2 to 255 do Inc(sum, LongInt(TextWidth(Chr(size))) * (size + 1));
    Write(log, font, ': ', GraphResult, ' ', sum);
    for size := 1 to 11 do begin SetTextStyle(font, size and 1, size); Measure end;
    SetUserCharSize(2, 3, 7, 5); Measure;
    SetTextStyle(font, HorizDir, 2); MoveTo(10, 10); OutText('Moved'); WriteLn(log, ' ', GetX)
  end;
  CloseGraph; Close(log)
end.
