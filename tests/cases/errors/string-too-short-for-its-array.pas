const A: array[1..3] of Char = 'ab';
begin end.
