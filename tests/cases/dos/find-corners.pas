{ FindFirst on devices, dots and paths with no name; searches that are nested and copied. }
uses Dos;
var s, inner, saved: SearchRec; f: file; count: Integer;
procedure Try(path: string);
begin
  FindFirst(path, Directory, s); Write(path:12, DosError:3);
  if DosError = 0 then Write(' ', s.Name, ' ', s.Attr);
  WriteLn;
end;
procedure Make(name: string);
begin Assign(f, name); Rewrite(f); Close(f) end;
begin
  MkDir('d'); Make('d\x.y'); Make('d\z.w');
  Try(''); Try('d\'); Try('d\.'); Try('nul'); Try('d\nul'); Try('q\nul'); Try('none'); Try('a:\*.*');
  Try('d\x.y\*.*'); Try('d\x'); Try('d\???.y??');
  count := 0;
  FindFirst('d\*.*', 0, s);
  while DosError = 0 do
  begin
    FindFirst('d\*.*', Directory, inner);
    while DosError = 0 do begin Inc(count); FindNext(inner) end;
    saved := s; FillChar(s, SizeOf(s), 0); s := saved;
    FindNext(s);
  end;
  WriteLn(count);
end.
