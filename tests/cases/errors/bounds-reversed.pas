type T = 9..1;
begin end.
