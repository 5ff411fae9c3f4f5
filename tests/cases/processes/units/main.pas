{ A unit may have monitors and processes. Its monitor is set up even though it has no initialisation part. }
uses Tickets;
var
  Mine: array[1..3] of Integer;
  I: Integer;
begin
  cobegin for I := 1 to 3 do Draw(Mine[I]) coend;
  WriteLn(Mine[1] + Mine[2] + Mine[3], ' ', Done)
end.
