{ Read takes at most 32 characters of an integer and 64 of a real; Read of a Char passes a Ctrl-Z. }
{$I-}
var t: Text; l: LongInt; r: Real; s: string; i, code: Integer; a, b: Char;
begin
  Assign(t, 'N.TXT'); Rewrite(t);
  WriteLn(t, '1234567890123456789012345678901234567');
  for i := 1 to 100 do Write(t, '0');
  Write(t, '1.5'#13#26'y'); Reset(t);
  Read(t, l); code := IOResult; ReadLn(t, l); WriteLn(code, ' ', l);
  ReadLn(t, r, s); WriteLn(r:0:1, ' ', Length(s));
  Read(t, l); Read(t, a, b); WriteLn(l, ' ', Ord(a), ' ', b);
  Close(t);
end.
