{ A name for processes, undeclared and used otherwise, is still an unknown identifier. }
var x: Integer;
begin
  Delay(100)
end.
