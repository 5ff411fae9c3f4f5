{ String functions that call one another, as in a report writer: padding, trimming, Str and Val. }
program Format;
uses Dice;
var Line: string; I, Code: Integer; N, Scale, Pass: LongInt;

function Pad(S: string; Width: Byte): string;
begin
  while Length(S) < Width do S := S + ' ';
  Pad := S
end;

function Trim(S: string): string;
begin
  while (S <> '') and (S[1] = ' ') do Delete(S, 1, 1);
  while (S <> '') and (S[Length(S)] = ' ') do Dec(S[0]);
  Trim := S
end;

function Commas(N: LongInt): string;
var S: string; P: Integer;
begin
  Str(N, S); P := Length(S) - 2;
  while P > 1 do begin Insert(',', S, P); P := P - 3 end;
  Commas := S
end;

function Without(Ch: Char; S: string): string;
var K: Integer; T: string;
begin
  T := '';
  for K := 1 to Length(S) do if S[K] <> Ch then T := T + S[K];
  Without := T
end;

function Reversed(S: string): string;
begin
  if Length(S) <= 1 then Reversed := S else Reversed := Reversed(Copy(S, 2, 255)) + S[1]
end;

function Hex(N: Word): string;
const Figures: array[0..15] of Char = '0123456789ABCDEF';
begin
  Hex := Figures[N shr 12] + Figures[N shr 8 and 15] + Figures[N shr 4 and 15] + Figures[N and 15]
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
    for I := 1 to 1000 do
    begin
      N := LongInt(Rand(30000)) * 1001;
      Line := Pad(Hex(Rand(30000)), 8) + '|' + Pad('  ' + Commas(N), 16) + '|' + Reversed(Commas(I));
      Val(Without(',', Trim(Copy(Line, Pos('|', Line) + 1, 16))), N, Code);
      Mix(N + Code + Length(Line) + Ord(Line[2]))
    end;
  WriteLn(Check)
end.
