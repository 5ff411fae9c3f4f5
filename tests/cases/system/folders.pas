{ MkDir, ChDir, RmDir, GetDir and Rename, and how each fails. }
{$I-}
var f: file; s: string;
procedure Say(what: string);
var code: Integer;
begin code := IOResult; WriteLn(code:3, ' ', what) end;
begin
  MkDir('sub'); Say('make'); MkDir('SUB'); Say('make again'); MkDir('x\y'); Say('make under nothing');
  RmDir('none'); Say('remove nothing'); ChDir(''); Say('stay'); ChDir('q:'); Say('other drive');
  ChDir('sub'); GetDir(0, s); Say(s); GetDir(17, s); Say(s);
  Assign(f, 'one.dat'); Rewrite(f); Close(f); Rename(f, '..\two.dat'); Say('rename upwards');
  RmDir('\sub'); Say('remove current');
  Assign(f, 'C:\TWO.DAT'); Reset(f); Say('from the root'); Close(f);
  ChDir('..'); GetDir(0, s); Say(s);
  Rename(f, 'sub'); Say('rename onto a folder'); Erase(f); Say('erase');
  Assign(f, 'sub'); Reset(f); Say('open a folder');
  Assign(f, 'q:\x'); Reset(f); Say('open on another drive');
  RmDir('sub'); Say('remove');
end.
