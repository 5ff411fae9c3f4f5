{ A name for processes, undeclared and used otherwise, is still an unknown identifier. }
var x: Integer;
begin
  p(x)
end.
