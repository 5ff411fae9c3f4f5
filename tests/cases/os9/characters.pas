program characters;
type five = array[1..5] of char;
var a, b: array[1..10] of char; f: five; i: integer;
    grid: array[1..2, 0..3] of char;
    long: array[1..300] of char;

procedure show(word: five);
begin writeln('<', word, '>') end;

begin
  a := 'abcdefghij'; b := a; i := 4;
  b[1 for 3] := a[i for 3];
  b[9 for 2] := 'XY';
  f := b[6 for 5];
  writeln(b, ' ', f, ' ', a[i for 2] = 'de', ' ', a < b);
  show(a[i + 2 for 5]);
  grid[2, 0 for 4] := 'wxyz';
  writeln(grid[2, 1 for 2], grid[2, 3]);
  writeln('|', f:7, '|', f:2, '|', 'c':3, '|', true:6, '|', 12:4, '|', 1234:2, '|', 2.5:5:0, '|', 1.5, '|');
  rightjust(false);
  writeln('|', f:7, '|', 'ab':4, '|', 12:4, '|');
  for i := 1 to 300 do long[i] := chr(ord('0') + i mod 10);
  writeln(long[291 for 10]);
  i := 7;
  writeln(a[i for 5])
end.
