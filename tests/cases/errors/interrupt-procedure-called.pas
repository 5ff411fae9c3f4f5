procedure Tick; interrupt; begin end;
begin
  Tick
end.
