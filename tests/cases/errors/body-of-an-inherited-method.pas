type A = object procedure M; end; B = object(A) end;
procedure A.M; begin end;
procedure B.M; begin end;
begin end.
