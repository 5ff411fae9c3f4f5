{ The date is plausible, an impossible one is ignored, the flags are kept, and SwapVectors undoes itself. }
uses Dos;
var y, m, d, w, before: Word; b: Boolean; p, q: Pointer; t: DateTime; l: LongInt;
begin
  GetDate(before, m, d, w); SetDate(1979, 13, 1); GetDate(y, m, d, w);
  WriteLn(y >= before, m in [1..12], d in [1..31], w in [0..6]);
  GetTime(y, m, d, w); WriteLn(y < 24, m < 60, d < 60, w < 100);
  GetCBreak(b); Write(b); SetCBreak(True); GetCBreak(b); WriteLn(b);
  GetVerify(b); Write(b); SetVerify(True); GetVerify(b); WriteLn(b);
  SetIntVec($23, Ptr(1, 2)); p := SaveInt23;
  SwapVectors; GetIntVec($23, q); WriteLn(p = q, SaveInt23 = Ptr(1, 2));
  SwapVectors; GetIntVec($23, q); WriteLn(q = Ptr(1, 2), SaveInt23 = p);
  t.Year := 1979; t.Month := 17; t.Day := 33; t.Hour := 33; t.Min := 70; t.Sec := 70; PackTime(t, l); WriteLn(l);
  WriteLn('[', EnvStr(0), EnvStr(EnvCount + 1), GetEnv(''), ']', GetEnv('comspec') <> '');
end.
