{ Every character against constant sets of each shape: empty, one range, within 32 or 64 members, and wide. }
var c: Char;
procedure Show(inside: Boolean);
begin
  if inside then Write(' ', Ord(c))
end;
begin
  for c := #0 to #255 do Show(c in []); WriteLn;
  for c := #0 to #255 do Show(c in ['0'..'4']); WriteLn;
  for c := #0 to #255 do Show(c in ['+', '-']); WriteLn;
  for c := #0 to #255 do Show(c in [#0, #63]); WriteLn;
  for c := #0 to #255 do Show(c in [#250, #255]); WriteLn;
  for c := #0 to #255 do Show(c in [#1, #65]); WriteLn;
  for c := #0 to #255 do Show(c in [#0, 'a'..'c', #255]); WriteLn;
  for c := #0 to #255 do Show(not (c in [#2..#253])); WriteLn
end.
