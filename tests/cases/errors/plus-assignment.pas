var I: Integer;
begin
  I += 1
end.
