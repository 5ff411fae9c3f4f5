var S: string[256];
begin end.
