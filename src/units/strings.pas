{ Strings that end with #0. The comparisons give the difference of the first characters that differ. }
{$S-}
unit Strings;

interface

function StrLen(Str: PChar): Word;
function StrEnd(Str: PChar): PChar;
function StrMove(Dest, Source: PChar; Count: Word): PChar;
function StrCopy(Dest, Source: PChar): PChar;
function StrECopy(Dest, Source: PChar): PChar;
function StrLCopy(Dest, Source: PChar; MaxLen: Word): PChar;
function StrPCopy(Dest: PChar; Source: string): PChar;
function StrCat(Dest, Source: PChar): PChar;
function StrLCat(Dest, Source: PChar; MaxLen: Word): PChar;
function StrComp(Str1, Str2: PChar): Integer;
function StrIComp(Str1, Str2: PChar): Integer;
function StrLComp(Str1, Str2: PChar; MaxLen: Word): Integer;
function StrLIComp(Str1, Str2: PChar; MaxLen: Word): Integer;
function StrScan(Str: PChar; Chr: Char): PChar;
function StrRScan(Str: PChar; Chr: Char): PChar;
function StrPos(Str1, Str2: PChar): PChar;
function StrUpper(Str: PChar): PChar;
function StrLower(Str: PChar): PChar;
function StrPas(Str: PChar): string;
function StrNew(Str: PChar): PChar;
procedure StrDispose(Str: PChar);

implementation

const
  Unlimited = $FFFF;

function BoundedLength(Str: PChar; MaxLen: Word): Word; builtin pchar_length;

function StrLen(Str: PChar): Word;
begin
  StrLen := BoundedLength(Str, Unlimited)
end;

function StrEnd(Str: PChar): PChar;
begin
  StrEnd := Str + BoundedLength(Str, Unlimited)
end;

function StrMove(Dest, Source: PChar; Count: Word): PChar;
begin
  Move(Source^, Dest^, Count);
  StrMove := Dest
end;

{ Copies Count characters and adds the #0. Returns where that is. }
function Put(Dest, Source: PChar; Count: Word): PChar;
begin
  Move(Source^, Dest^, Count);
  Dest[Count] := #0;
  Put := Dest + Count
end;

function StrECopy(Dest, Source: PChar): PChar;
begin
  StrECopy := Put(Dest, Source, StrLen(Source))
end;

function StrLCopy(Dest, Source: PChar; MaxLen: Word): PChar;
begin
  Put(Dest, Source, BoundedLength(Source, MaxLen));
  StrLCopy := Dest
end;

function StrCopy(Dest, Source: PChar): PChar;
begin
  StrCopy := StrLCopy(Dest, Source, Unlimited)
end;

function StrPCopy(Dest: PChar; Source: string): PChar;
begin
  Put(Dest, @Source[1], Length(Source));
  StrPCopy := Dest
end;

function StrLCat(Dest, Source: PChar; MaxLen: Word): PChar;
var Count: Word;
begin
  Count := StrLen(Dest);
  if Count < MaxLen then StrLCopy(Dest + Count, Source, MaxLen - Count);
  StrLCat := Dest
end;

function StrCat(Dest, Source: PChar): PChar;
begin
  StrCat := StrLCat(Dest, Source, Unlimited)
end;

function Compare(Str1, Str2: PChar; MaxLen: Word; IgnoreCase: Boolean): Integer;
var At: Word; Difference: Integer;
begin
  At := 0;
  Difference := 0;
  while At < MaxLen do
  begin
    if IgnoreCase then Difference := Ord(UpCase(Str1[At])) - Ord(UpCase(Str2[At]))
    else Difference := Ord(Str1[At]) - Ord(Str2[At]);
    if (Difference <> 0) or (Str1[At] = #0) then Break;
    Inc(At)
  end;
  Compare := Difference
end;

function StrComp(Str1, Str2: PChar): Integer;
begin
  StrComp := Compare(Str1, Str2, Unlimited, False)
end;

function StrIComp(Str1, Str2: PChar): Integer;
begin
  StrIComp := Compare(Str1, Str2, Unlimited, True)
end;

function StrLComp(Str1, Str2: PChar; MaxLen: Word): Integer;
begin
  StrLComp := Compare(Str1, Str2, MaxLen, False)
end;

function StrLIComp(Str1, Str2: PChar; MaxLen: Word): Integer;
begin
  StrLIComp := Compare(Str1, Str2, MaxLen, True)
end;

function StrScan(Str: PChar; Chr: Char): PChar;
begin
  while (Str^ <> Chr) and (Str^ <> #0) do Inc(Str);
  if Str^ = Chr then StrScan := Str else StrScan := nil
end;

function StrRScan(Str: PChar; Chr: Char): PChar;
var At: PChar;
begin
  At := StrEnd(Str);
  while (At^ <> Chr) and (At <> Str) do Dec(At);
  if At^ = Chr then StrRScan := At else StrRScan := nil
end;

function StrPos(Str1, Str2: PChar): PChar;
var Count: Word;
begin
  StrPos := nil;
  Count := StrLen(Str2);
  if Count = 0 then Exit;
  while (Str1^ <> #0) and ((Str1^ <> Str2^) or (StrLComp(Str1, Str2, Count) <> 0)) do Inc(Str1);
  if Str1^ <> #0 then StrPos := Str1
end;

{ Changes the case of the letters from First to Last. }
function ChangeCase(Str: PChar; First, Last: Char): PChar;
begin
  ChangeCase := Str;
  while Str^ <> #0 do
  begin
    if (Str^ >= First) and (Str^ <= Last) then Str^ := Char(Ord(Str^) xor 32);
    Inc(Str)
  end
end;

function StrUpper(Str: PChar): PChar;
begin
  StrUpper := ChangeCase(Str, 'a', 'z')
end;

function StrLower(Str: PChar): PChar;
begin
  StrLower := ChangeCase(Str, 'A', 'Z')
end;

function FromPChar(Str: PChar): string; builtin string_from_pchar;

function StrPas(Str: PChar): string;
begin
  StrPas := FromPChar(Str)
end;

function StrNew(Str: PChar): PChar;
var Duplicate: PChar;
begin
  StrNew := nil;
  if (Str = nil) or (Str^ = #0) then Exit;
  GetMem(Duplicate, StrLen(Str) + 1);
  if Duplicate <> nil then StrNew := StrCopy(Duplicate, Str)
end;

procedure StrDispose(Str: PChar);
begin
  if Str <> nil then FreeMem(Str, StrLen(Str) + 1)
end;

end.
