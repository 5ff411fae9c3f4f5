begin
  Break
end.
