{ Unit Crt: framed windows pop up, and a bar moves down the menu in each. }
program Menus;
uses Crt, Dice;
const Items: array[1..6] of string[14] = ('New', 'Open...', 'Save', 'Save as...', 'Change dir...', 'Exit');
var Scale, Turn: LongInt;

procedure Frame(Left, Top, Right, Bottom: Byte);
var I: Byte;
begin
  Window(1, 1, 80, 25);
  GotoXY(Left, Top); Write(#201);
  for I := Left + 1 to Right - 1 do Write(#205);
  Write(#187);
  for I := Top + 1 to Bottom - 1 do
  begin
    GotoXY(Left, I); Write(#186); GotoXY(Right, I); Write(#186)
  end;
  GotoXY(Left, Bottom); Write(#200);
  for I := Left + 1 to Right - 1 do Write(#205);
  Write(#188);
  Window(Left + 1, Top + 1, Right - 1, Bottom - 1);
  ClrScr
end;

procedure ShowItem(Number: Byte; Chosen: Boolean);
begin
  if Chosen then TextBackground(Green) else TextBackground(LightGray);
  GotoXY(1, Number);
  TextColor(Red); Write(' ', Items[Number][1]);
  TextColor(Black); Write(Copy(Items[Number], 2, 255));
  ClrEol;
  Mix(WhereX + WhereY + TextAttr)
end;

procedure PopUp(Left, Top, Choice: Byte);
var I: Byte;
begin
  TextColor(Black); TextBackground(LightGray);
  Frame(Left, Top, Left + 20, Top + 7);
  for I := 1 to 6 do ShowItem(I, I = 1);
  for I := 2 to Choice do
  begin
    ShowItem(I - 1, False); ShowItem(I, True)
  end
end;

var Left, Top: Byte;
begin
  Assign(Input, ''); Reset(Input); ReadLn(Scale);
  ClrScr;
  for Turn := 1 to Scale * 10 do
  begin
    Left := 1 + Rand(55); Top := 1 + Rand(15);
    PopUp(Left, Top, 1 + Rand(6))
  end;
  Window(1, 1, 80, 25); NormVideo; ClrScr;
  WriteLn('Checksum ', Check)
end.
