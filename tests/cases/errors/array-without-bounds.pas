var A: array of Byte;
begin end.
