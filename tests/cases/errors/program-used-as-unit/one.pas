program One;
begin end.
