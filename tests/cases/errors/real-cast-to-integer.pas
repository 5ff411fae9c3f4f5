var R: Real; I: Integer;
begin
  I := Integer(R)
end.
