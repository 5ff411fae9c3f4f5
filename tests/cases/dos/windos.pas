{ Unit WinDos: its constants, and the routines that take PChars. }
uses WinDos;
var a, d, n, e: array[0..99] of Char; s: TSearchRec; f: file; home: string; t: TDateTime; l: LongInt; w: Word;
procedure Split(p: PChar);
begin WriteLn(p, ' ', FileSplit(p, d, n, e), ' [', d, '][', n, '][', e, ']') end;
begin
  WriteLn(fsPathName, ' ', fsDirectory, ' ', fsFileName, ' ', fsExtension, ' ', faAnyFile, ' ', SizeOf(s));
  Split('c:\a\b.c'); Split('*.p?s'); Split('a*\b'); Split(''); Split('..'); Split('longfilename.text');
  WriteLn(GetArgCount, ' [', GetArgStr(a, 1, 5), '] ', GetEnvVar('none') = nil, ' ', GetEnvVar('COMSPEC') = nil);
  CreateDir('x'); Write(DosError); CreateDir('x'); WriteLn(DosError:2);
  SetCurDir('x'); WriteLn(DosError, ' ', GetCurDir(a, 0), ' ', FileExpand(d, '..\q.r'));
  WriteLn(GetCurDir(a, 1), ' ', DosError);
  Assign(f, 'y.z'); Rewrite(f); Close(f); GetFAttr(f, w); WriteLn(w, ' ', DosError);
  SetCurDir('c:\');
  WriteLn(FileSearch(a, 'y.z', 'q;x'), '|', FileSearch(d, 'y.y', 'x'), '|');
  RemoveDir('x'); WriteLn(DosError);
  FindFirst('x\*.z', faAnyFile, s); Write(s.Name, DosError:2); FindNext(s); WriteLn(DosError:3);
  UnpackTime(483356079, t); PackTime(t, l); WriteLn(t.Year, ' ', t.Sec, ' ', l);
end.
