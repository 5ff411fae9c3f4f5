program fileerrors;
var t: text; f: file of integer; i: integer; x: real; c: char; block: array[1..32] of char;
procedure textual(what: integer); begin write(ioresult(t):what) end;
procedure typed; begin write(ioresult(f):4) end;
begin
  ioabort(t, false); ioabort(f, false);
  reset(t, 'missing'); get(t); textual(3); textual(4);
  read(t, c); textual(4); get(t); textual(4); write(t, 'x'); textual(4); getinfo(t, block); textual(4);
  if interactive(t) then; textual(4);
  rewrite(t, 't', $0103); textual(4);
  rewrite(t); read(t, c); textual(4); get(t); textual(4); i := -1; write(t, 1:i); textual(4);
  writeln;
  writeln(t, 'x'); writeln(t, '40000'); writeln(t, '1.2.3'); writeln(t, 'e5'); writeln(t, '1e99');
  reset(t); put(t); textual(3);
  readln(t, i); textual(4); readln(t, i); textual(4);
  readln(t, x); textual(4); readln(t, x); textual(4); readln(t, x); textual(4);
  read(t, c); textual(4); get(t); textual(4);
  writeln;
  reposition(f, 0); typed; seekeof(f); typed; writeeof(f); typed; x := position(f); typed; shortio(f, 1); typed;
  rewrite(f); write(f, 1, 2); reposition(f, 3); typed; reposition(f, -1); typed;
  reset(f); writeeof(f); typed; read(f, i, i, i); typed; get(f); typed;
  update(f); get(f); put(f); typed; reposition(f, 0); put(f); get(f); typed;
  writeln;
  ioabort(t, true);
  reset(t, 'missing');
  writeln('not reached')
end.
