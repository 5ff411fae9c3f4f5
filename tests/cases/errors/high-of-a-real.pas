var R: Real;
begin
  WriteLn(High(R))
end.
