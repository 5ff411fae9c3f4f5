program textfiles(input, output, notes);
var notes: text; c: char; i: integer; x: real; name: array[1..12] of char; options: array[0..31] of char;

procedure list(var f: text);
begin
  while not eof(f) do begin
    write(linelength(f):2, ':');
    while not eoln(f) do begin
      if f^ < ' ' then write('^', chr(ord(f^) + 64)) else begin output^ := f^; put(output) end;
      get(f)
    end;
    writeln('[', f^, ']');
    readln(f)
  end
end;

procedure leaveopen;
var local: text;
begin rewrite(local, 'local.txt'); write(local, 'closed with its block') end;

begin
  write(opened(notes));
  rewrite(notes);
  writeln(opened(notes):5, interactive(notes):6, eof(notes):5);
  write(notes, 'one  '); writeln(linelength(notes)); writeln(notes);
  write(notes, 'two'); overprint(notes); write(notes, '___'); page(notes); prompt(notes); writeln(notes);
  close(notes); close(notes);
  name := 'notes extra ';
  append(notes, name); writeln(notes, ' 12 -3.5e1x');
  reset(notes); list(notes);
  reset(notes);
  for i := 1 to 4 do readln(notes);
  read(notes, i, x, c); writeln(i, x:6:1, c:2, eoln(notes):5);
  getinfo(notes, options); write(ord(options[0]));
  options[8] := 'x'; putinfo(notes, options); options[8] := ' '; getinfo(notes, options); writeln(options[8]);
  leaveopen; reset(notes, 'local.txt', $0100); list(notes);

  write('standard input: '); prompt;
  writeln(ord(getchar(input)), ord(getchar(input)):3, ioready(input):5);
  readln(i, x); writeln(i, x:4:1);
  list(input);
  writeln(ioready(input), eoln:5, eof:5)
end.
