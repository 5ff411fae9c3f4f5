{ What $Q+ catches in LongInts. Each failure's exit procedure goes on to the next attempt. }
{$Q+}
var Attempt: Integer; Least, Most, Root, Small: LongInt; I: Integer;

procedure Next; far;
var L: LongInt;
begin
  if ExitCode <> 0 then WriteLn('error ', ExitCode);
  ExitCode := 0; ErrorAddr := nil;
  Inc(Attempt);
  if Attempt > 10 then Exit;
  ExitProc := @Next;
  Write(Attempt, ': ');
  case Attempt of
    1: L := Sqr(Root) - Abs(Small) - (-Small);
    2: L := Least - 1;
    3: L := Most - Small;
    4: L := -Least;
    5: L := Abs(Least);
    6: L := Sqr(Root + 1);
    7: L := Succ(Most);
    8: L := Pred(Least);
    9: L := Succ(I);
    10: L := Pred(Most) - Succ(Root)
  end;
  WriteLn(L)
end;

begin
  Most := MaxLongInt; Least := -Most - 1; Root := 46340; Small := -7; I := MaxInt;
  ExitProc := @Next
end.
