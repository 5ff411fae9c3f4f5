var L: LongInt;
begin
  L := 2147483648
end.
