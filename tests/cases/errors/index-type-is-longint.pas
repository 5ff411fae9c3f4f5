type T = array[LongInt] of Byte;
begin end.
