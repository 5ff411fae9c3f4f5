{ The parameters of a method share a scope with its fields, but only in its body. }
type T = object x: Word; procedure Move(x: Word); end;
procedure T.Move(x: Word);
begin end;
begin end.
