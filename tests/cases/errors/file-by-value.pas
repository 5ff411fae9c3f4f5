procedure P(F: Text); begin end;
begin end.
