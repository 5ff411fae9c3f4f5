{ While InOutRes is set, text items do nothing; opening, closing and typed files still work. }
{$I-}
var t: Text; f: file of Byte; b: Byte; c: Char; s: string; n, code: Integer; atEnd: Boolean;
begin
  Assign(t, 'A.TXT');
  InOutRes := 9; Write(t, 'a'); Read(t, c); Rewrite(t); code := IOResult; WriteLn('closed ', code);
  WriteLn(t, '12 abc');
  InOutRes := 9; Close(t); Reset(t); code := IOResult;
  Read(t, c); s := 'old'; n := 5;
  InOutRes := 9; Read(t, s); Read(t, n); Read(t, c); atEnd := Eof(t); ReadLn(t); code := IOResult;
  WriteLn('[', s, '] ', n, ' ', Ord(c), ' ', atEnd, ' ', code);
  ReadLn(t, s); WriteLn(s); Close(t);
  Write(t, ''); Write(t); Read(t); code := IOResult; WriteLn('nothing to a closed file ', code);
  atEnd := Eof(t); code := IOResult; WriteLn('Eof of closed text ', atEnd, ' ', code);
  Assign(f, 'B.DAT'); atEnd := Eof(f); code := IOResult; WriteLn('Eof of a closed file ', atEnd, ' ', code);
  Rewrite(f); InOutRes := 9; Write(f, b); n := FileSize(f); code := IOResult; WriteLn(n, ' ', code);
  Close(f);
end.
