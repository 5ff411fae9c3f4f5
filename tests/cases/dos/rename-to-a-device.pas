{ A file cannot be given a device's name, by which it could never be opened. }
{$I-}
var F: Text;
begin
  Assign(F, 'PLAIN.TXT'); Rewrite(F); Close(F);
  Rename(F, 'NUL.TXT'); WriteLn(IOResult <> 0);
  Assign(F, 'PLAIN.TXT'); Erase(F); WriteLn(IOResult)
end.
