const K = 1;
begin
  K := 2
end.
