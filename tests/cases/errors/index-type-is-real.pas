type T = array[Real] of Byte;
begin end.
