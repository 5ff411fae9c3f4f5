{ TStringList and its maker. On a stream: the size of the strings, the strings, the number of runs, and the runs. }

constructor TStringList.Load(var S: TStream);
var TextSize: Word;
begin
  inherited Init;
  Source := @S;
  S.Read(TextSize, SizeOf(TextSize));
  Start := S.GetPos;
  S.Seek(Start + TextSize);
  S.Read(RunCount, SizeOf(RunCount));
  RunCount := Lesser(RunCount, High(TStrIndex) + 1);
  GetMem(Runs, RunCount * SizeOf(TStrIndexRec));
  S.Read(Runs^, RunCount * SizeOf(TStrIndexRec))
end;

destructor TStringList.Done; begin if RunCount > 0 then FreeMem(Runs, RunCount * SizeOf(TStrIndexRec)) end;

function TStringList.Get(Key: Word): string;
var S: string; Run, I: Word;
begin
  Get := '';
  Run := 0;
  while (Run < RunCount) and (Word(Key - Runs^[Run].Key) >= Runs^[Run].Count) do Inc(Run);
  if Run = RunCount then Exit;
  Source^.Seek(Start + Runs^[Run].Offset);
  for I := 0 to Word(Key - Runs^[Run].Key) do begin
    Source^.Read(S[0], 1);
    Source^.Read(S[1], Length(S))
  end;
  Get := S
end;

{ TStrListMaker. Where TP7 would write past the room that Init was given, this is a range error. }

constructor TStrListMaker.Init(AStrSize, AIndexSize: Word);
begin
  inherited Init;
  TextRoom := AStrSize;
  RunRoom := Lesser(AIndexSize, High(TStrIndex) + 1);
  GetMem(Characters, TextRoom);
  GetMem(Runs, RunRoom * SizeOf(TStrIndexRec))
end;

destructor TStrListMaker.Done;
begin
  if RunRoom > 0 then FreeMem(Runs, RunRoom * SizeOf(TStrIndexRec));
  if TextRoom > 0 then FreeMem(Characters, TextRoom)
end;

procedure EndRun(var Maker: TStrListMaker);
begin
  with Maker do begin
    if OpenRun.Count = 0 then Exit;
    if RunCount = RunRoom then RunError(201);
    Runs^[RunCount] := OpenRun;
    Inc(RunCount);
    OpenRun.Count := 0
  end
end;

procedure TStrListMaker.Put(Key: Word; S: string);
const LongestRun = 16;
begin
  if (OpenRun.Count = LongestRun) or (Key <> Word(OpenRun.Key + OpenRun.Count)) then EndRun(Self);
  if OpenRun.Count = 0 then begin
    OpenRun.Key := Key;
    OpenRun.Offset := TextUsed
  end;
  if Length(S) >= TextRoom - TextUsed then RunError(201);
  Move(S, Characters[TextUsed], Length(S) + 1);
  Inc(TextUsed, Length(S) + 1);
  Inc(OpenRun.Count)
end;

procedure TStrListMaker.Store(var S: TStream);
begin
  EndRun(Self);
  S.Write(TextUsed, SizeOf(TextUsed));
  S.Write(Characters^, TextUsed);
  S.Write(RunCount, SizeOf(RunCount));
  S.Write(Runs^, RunCount * SizeOf(TStrIndexRec))
end;
