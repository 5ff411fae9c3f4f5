const A: array[1..3] of Byte = (1, 2);
begin end.
