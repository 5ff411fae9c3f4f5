label 1;
begin
  1: WriteLn;
  1: WriteLn
end.
