{$ELSE}
begin end.
