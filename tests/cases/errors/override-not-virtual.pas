{ A method that overrides a virtual one must say so. }
type A = object procedure P; virtual; end;
  B = object(A) procedure P;
  end;
begin end.
