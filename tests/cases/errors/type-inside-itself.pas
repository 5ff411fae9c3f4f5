type T = array[1..2] of T;
begin end.
