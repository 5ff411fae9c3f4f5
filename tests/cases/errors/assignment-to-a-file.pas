var F, G: Text;
begin
  F := G
end.
