var A, B: Integer;
begin
  if A = 1 and B = 2 then
end.
