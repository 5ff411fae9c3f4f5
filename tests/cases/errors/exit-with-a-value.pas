function F: Byte;
begin Exit(1) end;
begin end.
