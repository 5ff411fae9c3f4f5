program statements;
label 0, 9999;
var i, n: integer; small: 1..5;

function even(n: integer): boolean; forward;
function uneven(n: integer): boolean;
begin if n = 0 then uneven := false else uneven := even(n - 1) end;
function even;
begin if n = 0 then even := true else even := uneven(n - 1) end;

procedure neverlinked(n: integer); external;

begin
  for i := 0 to 6 do
    case i of
      1..3, 5: write('a');
      4: ;
      otherwise: write('-')
    end;
  case i of 1: write('b') otherwise: ; end;
  writeln(even(10):5);
  n := -1;
  for small := 1 to n do write('never');
  for small := 1 to 0 do write('never');
  n := 4;
  for small := n downto 2 do write(small);
  writeln;
  goto 9999;
0: writeln('skipped');
9999: neverlinked(1);
  writeln('not reached')
end.
