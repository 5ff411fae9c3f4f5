{ Each process has its own InOutRes, and one WriteLn is never split. }
{$I-}
var
  Failed, Checked: semaphore;
  N: Integer;

procedure Careless;
var
  F: Text;
begin
  Assign(F, 'MISSING.TXT');
  Reset(F);
  signal(Failed);
  wait(Checked);
  N := IOResult;
  WriteLn('mine: ', N)
end;

procedure Careful;
begin
  wait(Failed);
  WriteLn('not mine: ', IOResult);
  signal(Checked)
end;

procedure Same;
var
  I: Integer;
begin
  for I := 1 to 5 do
  begin
    WriteLn('a', N - N, 'b', N - N, 'c');
    Inc(N)
  end
end;

begin
  cobegin Careless; Careful coend;
  cobegin Same; Same coend
end.
