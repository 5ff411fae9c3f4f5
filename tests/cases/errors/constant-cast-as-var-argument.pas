procedure P(var W: Word); begin end;
begin
  P(Word(1))
end.
