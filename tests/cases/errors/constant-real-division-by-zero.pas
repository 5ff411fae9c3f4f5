const R = 1 / 0;
begin end.
