procedure P;
begin Fail end;
begin end.
