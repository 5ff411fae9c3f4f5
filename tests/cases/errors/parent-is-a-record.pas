type R = record X: Byte end;
  T = object(R) end;
begin end.
