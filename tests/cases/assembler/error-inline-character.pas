begin
  inline($B0/'A');
end.
