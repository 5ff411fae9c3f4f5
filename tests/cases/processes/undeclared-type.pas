{ A name for processes, undeclared and used otherwise, is still an unknown identifier. }
var x: Integer;
begin
  if condition then x := 1
end.
