var I: Integer = 1;
begin end.
