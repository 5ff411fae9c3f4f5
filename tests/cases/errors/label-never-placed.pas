{ A label that a goto uses must mark a statement. }
label 1;
begin
  goto 1;
end.
