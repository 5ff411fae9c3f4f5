{ Two slashes start no comment. }
begin
  WriteLn; // done
end.
