{ A dynamic method table links to its parent's; a method may lay an absolute variable on a field. }
type
  A = object tag: Word; constructor Init; procedure P; virtual 5; function Low8: Byte; end;
  B = object(A) procedure Q; virtual 9; procedure P; virtual 5; end;
  C = object(B) end;
  Closed = object n: Byte; destructor Done; private k: Byte; end;
constructor A.Init; begin tag := $1234 end;
procedure A.P; begin end;
function A.Low8: Byte; var first: Byte absolute tag; begin Low8 := first end;
procedure B.Q; begin end;
procedure B.P; begin WriteLn('B.P') end;
destructor Closed.Done; begin end;
function Table(vmt: Pointer): Word; begin Table := MemW[DSeg:Ofs(vmt^) + 4] end;
var o: C; t: Word;
begin
  o.Init; o.P; t := Table(TypeOf(B));
  WriteLn(MemW[DSeg:t] = Table(TypeOf(A)), ' ', Table(TypeOf(C)) = t, ' ', Ofs(TypeOf(B)^) - t);
  WriteLn(MemW[DSeg:t + 6], ' ', MemW[DSeg:t + 8], ' ', MemW[DSeg:t + 10], ' ', o.Low8, ' ', SizeOf(Closed));
end.
