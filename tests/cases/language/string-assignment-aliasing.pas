{ A string expression gives the same value when its target is also one of its operands, by any route. }
type Rec = record s: string[8]; n: Byte end;
var g: string; p: ^string; a: array[1..2] of Rec; i: Integer;
function Change: string; begin g := 'changed'; Change := '+' end;
function Next: Integer; begin Inc(i); Next := i end;
function Twice(const s: string): string; begin Twice := s + '/' + s end;
procedure ByReference(var t: string; const u: string);
var own: string;
begin own := '<' + u + '>'; t := '(' + u + ')' + own; t := t + g + Chr(48 + Length(u) mod 10) end;
begin
  g := 'ab'; g := 'x' + g; g := g + g + g; WriteLn(g);
  g := 'ab'; g := g[2] + g[1] + Copy(g, 1, 1); g := g[3]; WriteLn(g);
  p := @g; g := 'ab'; g := '-' + p^; p^ := '=' + g + p^; WriteLn(g);
  g := 'ab'; ByReference(g, g); WriteLn(g);
  g := 'ab'; g := g + Change + g; WriteLn(g);
  g := 'ab'; g := Twice(g) + Twice(Twice(g)); WriteLn(g);
  g := 'abc'; g := 'z' + Chr(48 + Pos('c', g)) + Chr(48 + Ord(g = 'abc')); WriteLn(g);
  i := 0; a[1].s := 'one'; a[2].s := 'two'; a[Next].s := a[Next].s + '!'; WriteLn(a[1].s, a[2].s);
  i := 1; a[i].s := a[i].s + a[i].s + a[i].s; a[2].s := Copy(a[i].s, 2, 9); WriteLn(a[1].s, ' ', a[2].s);
end.
