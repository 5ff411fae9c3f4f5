{ A name for processes, undeclared and used otherwise, is still an unknown identifier. }
var x: Integer;
begin
  x := v(3)
end.
