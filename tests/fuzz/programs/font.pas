{ Measures and draws with the input of the target `font`, from its file and from memory. }
uses Graph;
var Driver, Mode, Font: Integer; F: file; Data: array[0..4095] of Byte; Size: Word;

procedure Draw;
begin
  SetTextStyle(Font, HorizDir, 4);
  OutTextXY(TextWidth(#0'AB'#255), TextHeight('A'), #1' ABC'#255);
  SetTextStyle(Font, VertDir, 0);
  SetUserCharSize(Data[200], Data[201], 300, 1);
  OutText('AB')
end;

begin
  Driver := CGA;
  Mode := CGAHi;
  InitGraph(Driver, Mode, '');
  Font := InstallUserFont('INPUT');
  Draw;
  Assign(F, 'INPUT.CHR');
  Reset(F, 1);
  BlockRead(F, Data, SizeOf(Data), Size);
  Font := RegisterBGIfont(@Data);
  Draw
end.
