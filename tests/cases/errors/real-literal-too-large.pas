{$N+} var E: Extended;
begin
  E := 1E5000
end.
