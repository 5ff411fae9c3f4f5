type T = object end; var P: Pointer;
begin
  P := TypeOf(T)
end.
