var W: Word;
begin
  inline($A1/<W);
end.
