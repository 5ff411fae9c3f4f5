{ A WordBool reads as 0 or 1; a Boolean keeps its bits, also through complete evaluation. }
var wb: WordBool; f, g: Boolean;
begin
  Word(wb) := 2; f := wb; WriteLn(Ord(f), ' ', wb = True, ' ', Ord(wb), ' ', Ord(wb xor True));
  f := Boolean(2); Write(Ord(f), ' '); Byte(f) := 2; wb := f; g := True; WriteLn(Word(wb), ' ', Ord(f and g));
  {$B+} WriteLn(Ord(f and g), Ord(f or g), Ord(f xor g), Ord(not f));
end.
