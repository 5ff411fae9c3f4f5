{ Which sets and structures are passed in place, and which by address; a const set has all 32 bytes. }
type Low8 = set of 0..7; Mid = set of 8..15; Letters = set of 'a'..'z'; One = array[1..1] of Byte;
  Pair = object a: Word; end;
procedure Show(a: Low8; b: Mid; c: One; d: Letters; const e: Letters; f: Pair; last: Word);
begin
  WriteLn(Ofs(a) - Ofs(last), ' ', Ofs(last) - Ofs(b), ' ', Ofs(c) - Ofs(last), ' ', Ofs(last) - Ofs(d));
  WriteLn(Ofs(f) - Ofs(last), ' ', SizeOf(e), ' ', 3 in a, 9 in b, 'q' in d, 'q' in e, ' ', c[1], ' ', f.a);
end;
var o: One; p: Pair; l: Letters;
begin
  o[1] := 7; p.a := 300; l := ['q'];
  Show([3], [9], o, l, l, p, 0);
end.
