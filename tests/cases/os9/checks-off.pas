{$L4000, D-, N- and this is comment, D+}
program checksoff;
var small: 1..5; i: integer;
begin
  i := 9; small := i; writeln(small);
  {$D+}
  small := i; writeln('not reached')
end.
