{$M 4096,2000,1000}
begin end.
