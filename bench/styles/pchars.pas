{ Unit Strings and PChar arithmetic over local buffers. }
{$X+}
program PChars;
uses Strings, Dice;
const Parts: array[0..4] of PChar = ('lorem ', 'ipsum ', 'dolor ', 'sit ', 'amet, ');
var Scale, Pass: LongInt;

function CountWords(P: PChar): Integer;
var N: Integer;
begin
  N := 0;
  while P^ <> #0 do
  begin
    while P^ = ' ' do Inc(P);
    if P^ <> #0 then Inc(N);
    while (P^ <> ' ') and (P^ <> #0) do Inc(P)
  end;
  CountWords := N
end;

procedure Work;
var Text, Loud: array[0..1500] of Char; P: PChar; I: Integer;
begin
  Text[0] := #0;
  for I := 1 to 200 do StrCat(Text, Parts[Rand(5)]);
  StrUpper(StrCopy(Loud, Text));
  Mix(StrLen(Text) + CountWords(Loud) + Ord(StrIComp(Text, Loud) = 0));
  P := StrPos(Text, 'sit amet');
  while P <> nil do begin Mix(P - PChar(@Text)); P := StrPos(P + 1, 'sit amet') end;
  for I := 1 to 10 do Mix(CountWords(Text + I))
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do Work;
  WriteLn(Check)
end.
