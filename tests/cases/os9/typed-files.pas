program typedfiles;
type item = record key: integer; tag: char end;
var data: file of item; bytes: file of array[1..4] of char; r: item; i: integer;

procedure list;
begin
  reset(data);
  while not eof(data) do begin write(data^.key:3, data^.tag); get(data) end;
  writeln(filesize(data):3:0)
end;

begin
  rewrite(data);
  for i := 0 to 4 do
    if odd(i) then begin data^.key := i; data^.tag := 'p'; put(data) end
    else begin r.key := i; r.tag := 'w'; write(data, r) end;
  list;
  update(data);
  write(position(data):1:0);
  reposition(data, 2); get(data); write(position(data):2:0);
  data^.key := 20; reposition(data, 2.0); put(data);
  reposition(data, 3); read(data, r); writeln(r.key:2, position(data):2:0);
  seekeof(data); writeln(eof(data)); write(data, r);
  list;
  reset(data); read(data, r); read(data, r); write(r.key); reposition(data, 4); read(data, r); writeln(r.key:2);
  update(data); reposition(data, 3); writeeof(data);
  list;
  close(data);

  ioabort(bytes, false);
  reset(bytes, 'data'); get(bytes); write(ioresult(bytes));
  get(bytes); writeln(ioresult(bytes):3, linelength(bytes):2, filesize(bytes):2:0);
  rewrite(bytes); bytes^ := 'abcd'; shortio(bytes, 2); put(bytes); put(bytes);
  reset(bytes); writeln(bytes^)
end.
