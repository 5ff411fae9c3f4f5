program refused;
begin write(32768) end.
