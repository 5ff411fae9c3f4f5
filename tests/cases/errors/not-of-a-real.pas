var R: Real;
begin
  R := not R
end.
