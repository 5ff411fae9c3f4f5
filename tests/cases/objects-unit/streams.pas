{ The four kinds of stream give the same answers to one seeded run of reads, writes, seeks and truncations. }
uses Objects;
var Bytes: array[0..19999] of Byte; Before: LongInt;

procedure Exercise(const Name: string; S: PStream);
var Turn, I, Count: Word; Sum, Size: LongInt;
begin
  RandSeed := 5;
  Sum := 0;
  for Turn := 1 to 300 do begin
    Size := S^.GetSize;
    if Turn mod 7 = 0 then Count := 1 + Random(20000) else Count := 1 + Random(90);
    case Random(20) of
      0..7: begin
        for I := 0 to Count - 1 do Bytes[I] := Lo(I + Turn);
        S^.Write(Bytes, Count)
      end;
      8..13: if S^.GetPos + Count <= Size then begin
        S^.Read(Bytes, Count);
        for I := 0 to Count - 1 do Sum := (Sum * 3 + Bytes[I]) and $FFFFFF
      end;
      14..16: S^.Seek(Size * Random(100) div 100);
      17: if S^.GetPos > 20 then S^.Seek(S^.GetPos - 20);
      18: S^.Flush;
      19: if S^.GetPos > Size div 2 then S^.Truncate
    end;
    Sum := (Sum * 5 + S^.GetPos + Size) and $FFFFFF
  end;
  Write(Name, ' ', Sum, ' ', S^.GetSize, ' ', S^.Status);
  S^.Seek(S^.GetSize - 2);
  Bytes[0] := 9;
  S^.Read(Bytes, 4);
  Write(' past the end ', S^.Status, ' ', S^.ErrorInfo, ' ', Bytes[0], ' ', S^.GetPos, ' ', S^.GetSize);
  S^.Reset;
  S^.Seek(-4);
  WriteLn(' reset ', S^.Status, ' ', S^.GetPos);
  Dispose(S, Done)
end;

procedure Complain(var S: TStream); far;
begin
  WriteLn('StreamError ', S.Status, ' ', S.ErrorInfo)
end;

var D: TDosStream; B: TBufStream; M: TMemoryStream; E: TEmsStream; P: PString; Z: PChar; Line: string;
begin
  Before := MemAvail;
  Exercise('dos', New(PDosStream, Init('A.DAT', stCreate)));
  Exercise('buffered', New(PBufStream, Init('B.DAT', stCreate, 100)));
  Exercise('ems', New(PEmsStream, Init(100, 1000000)));
  Exercise('memory', New(PMemoryStream, Init(0, 4096)));
  WriteLn('leaked ', Before - MemAvail);
  M.Init(20000, 0);
  WriteLn(M.SegCount, ' ', M.BlockSize, ' ', M.Size);
  Line := 'text';
  M.WriteStr(@Line);
  M.WriteStr(nil);
  M.StrWrite('zero');
  M.StrWrite(nil);
  M.Seek(0);
  E.Init(40000, 40000);
  E.CopyFrom(M, M.GetSize);
  WriteLn(E.PageCount, ' ', E.Size, ' ', E.Position);
  E.Seek(0);
  P := E.ReadStr;
  Write(P^, ' ', E.ReadStr = nil);
  Z := E.StrRead;
  WriteLn(' ', Z, ' ', E.StrRead = nil);
  E.Done;
  M.Done;
  StreamError := @Complain;
  D.Init('MISSING.DAT', stOpenRead);
  D.Write(Bytes, 1);
  D.Done;
  B.Init('NO\WHERE.DAT', stCreate, 16);
  B.Done;
  B.Init('A.DAT', stOpenRead, 16);
  B.Write(Bytes, 40);
  B.Done;
  WriteLn(SizeOf(TStream), ' ', SizeOf(D), ' ', SizeOf(B), ' ', SizeOf(E), ' ', SizeOf(M), ' ', SizeOf(TStreamRec));
  WriteLn(SizeOf(TSortedCollection), ' ', SizeOf(TResourceFile), ' ', SizeOf(TStringList), ' ', SizeOf(TStrListMaker))
end.
