{ No part of a const parameter can be changed. }
type Rec = record a: Integer end;
procedure P(const r: Rec);
begin
  with r do Inc(a);
end;
begin end.
