{ A type within 0..127 is a signed byte, except beside a Byte; so a stray 200 reads as -56. }
type Hue = (Red, Green); Percent = 0..100;
var h: Hue; n: Percent; f: Boolean; c: 'a'..'z'; k: 0..1000; w: Word; b: Byte; ch: Char; i: Integer;
begin
  Byte(h) := 200; Byte(n) := 200; Byte(f) := 200; Byte(c) := 200; Word(k) := 40000;
  w := 0; b := 1; ch := 'a';
  WriteLn(Ord(h), ' ', n, ' ', Ord(f), ' ', Ord(c), ' ', k, ' ', n + 1, ' ', n + w, ' ', n div 2);
  WriteLn(n > 5, ' ', h > Green, ' ', c > 'z', ' ', f > True, ' ', n > b, ' ', c > ch, ' ', n = 200);
  WriteLn(n or b, ' ', n or 1, ' ', n or 200);
  n := 5; WriteLn(not n, ' ', not (n and b), ' ', not (n and 1));
  n := 0; h := Red; WriteLn(Pred(n), ' ', Ord(Pred(h)), ' ', Percent(b + 199));
  i := 0; for n := 3 downto b - 2 do Inc(i); WriteLn(i);
end.
