{ Menu is called between all the other overlays. Without a retry size it is dropped in its turn; with one, it stays. }
{$F+}
program Retry;
uses Overlay, Menu, Edit, Search, Print, Backup;
{$O Menu} {$O Edit} {$O Search} {$O Print} {$O Backup}

procedure Work(const Title: string);
var
  Turn: Integer;
  Sum: LongInt;
begin
  OvrClearBuf;
  OvrLoadCount := 0;
  Sum := 0;
  for Turn := 1 to 100 do
    case Menu.Run(Turn) mod 4 of
      0: Inc(Sum, Edit.Run(Turn));
      1: Inc(Sum, Search.Run(Turn));
      2: Inc(Sum, Print.Run(Turn));
      3: Inc(Sum, Backup.Run(Turn))
    end;
  WriteLn(Title, ': sum ', Sum, ', loads ', OvrLoadCount)
end;

begin
  OvrInit('MAIN.OVR');
  OvrSetBuf(OvrGetBuf * 3);
  Work('No retry');
  OvrSetRetry(OvrGetBuf div 3);
  Work('Retry of a third')
end.
