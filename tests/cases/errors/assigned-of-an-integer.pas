var I: Integer;
begin
  WriteLn(Assigned(I))
end.
