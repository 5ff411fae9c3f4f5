var R: Real;
begin
  Inc(R)
end.
