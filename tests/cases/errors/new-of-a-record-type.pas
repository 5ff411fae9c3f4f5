type R = record X: Byte end; var P: Pointer;
begin
  P := New(R)
end.
