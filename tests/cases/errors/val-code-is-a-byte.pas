var I: Integer; B: Byte;
begin
  Val('1', I, B)
end.
