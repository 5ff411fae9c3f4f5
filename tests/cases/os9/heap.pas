program heap;
type link = ^node;
     node = record next: link; case kind: boolean of true: (n: integer); false: (c: char) end;
var top, first, p, list: link; i, sum: integer;
begin
  mark(top);
  list := nil;
  for i := 1 to 20000 do begin
    new(p, true);
    if i = 1 then first := p;
    with p^ do begin n := i mod 3; next := list end;
    list := p
  end;
  sum := 0;
  while list <> nil do begin sum := sum + list^.n; list := list^.next end;
  release(top);
  new(list);
  writeln(sum, list = first:5);
  writeln(p^.n)
end.
