type T = object procedure M; end;
procedure T.M;
begin inherited M end;
begin end.
