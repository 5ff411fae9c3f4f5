{ Only the first heading of a routine may say far. }
procedure P; forward;
procedure P; far;
begin end;
begin end.
