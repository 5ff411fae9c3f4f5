var I: Integer;
begin
  I := 1 div 0
end.
