{ Unit Crt: an installer's list of files scrolls in a window, above a bar that shows its progress. }
program Install;
uses Crt, Dice;
const Kinds: array[0..3] of string[4] = ('.EXE', '.OVR', '.HLP', '.DAT');
var Scale, Number, Total: LongInt; Name: string[12]; I: Integer;

procedure ShowProgress(Percent: Integer);
var I: Integer;
begin
  Window(1, 1, 80, 25);
  GotoXY(10, 22); TextColor(Yellow);
  for I := 1 to 50 do
    if 2 * I <= Percent then Write(#219) else Write(#176);
  Write(Percent:4, '%');
  Mix(WhereX)
end;

begin
  Assign(Input, ''); Reset(Input); ReadLn(Scale);
  TextBackground(Blue); ClrScr;
  Total := Scale * 10;
  for Number := 1 to Total do
  begin
    Name := '';
    for I := 0 to 2 + Rand(6) do Name := Name + Chr(Ord('A') + Rand(26));
    Window(5, 3, 75, 19); GotoXY(1, 17);
    TextColor(LightGray); Write('Copying ');
    TextColor(White); Write(Name, Kinds[Rand(4)]);
    Mix(WhereX);
    GotoXY(30, WhereY); TextColor(LightCyan); WriteLn(Rand(30000):8, ' bytes');
    ShowProgress(Number * 100 div Total)
  end;
  NormVideo; ClrScr;
  WriteLn('Checksum ', Check)
end.
