{ Drawing after RestoreCrtMode stops the program. }
uses Graph;
var driver, mode: Integer;
begin
  WriteLn(GetMaxX, ' ', GraphResult);
  driver := Detect; InitGraph(driver, mode, 'T:\BGI');
  RestoreCrtMode;
  Line(1, 1, 2, 2);
  WriteLn('not reached')
end.
