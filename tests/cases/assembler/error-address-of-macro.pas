procedure Rest; inline($90);
var P: Pointer;
begin
  P := @Rest;
end.
