{ What a stub, the lists and a return address look like while a unit is absent, loaded and dropped. }
{$F+}
uses Overlay, UnitA, UnitB;
{$O UnitA} {$O UnitB}
procedure Show(const when: string);
begin
  WriteLn(when, ': trap ', MemW[Seg(A):0] = $3FCD, ', entry ', Mem[Seg(A):Ofs(A)], ', at origin ',
          MemW[Seg(A):16] = OvrHeapOrg, ', first ', OvrLoadList = Seg(A), ', then B ', MemW[Seg(A):20] = Seg(B))
end;
procedure Inside;
var offset: Word;
begin
  offset := MemW[SSeg:Ofs(offset) + 4];
  WriteLn('returns to the buffer ', MemW[SSeg:Ofs(offset) + 6] = OvrHeapOrg, ', inside the code ', offset < MemW[Seg(A):8]);
  OvrClearBuf;
  Show('dropped');
  WriteLn('returns to the stub ', MemW[SSeg:Ofs(offset) + 6] = Seg(A), ' ', MemW[SSeg:Ofs(offset) + 4], ', saved ',
          MemW[Seg(A):2] = offset);
  B(nil); A(nil);
  WriteLn('returns to the new place ', MemW[SSeg:Ofs(offset) + 6] = MemW[Seg(A):16], ' ', MemW[SSeg:Ofs(offset) + 4] = offset)
end;
var stub: Word;
begin
  stub := OvrCodeList;
  while stub <> 0 do begin
    Inc(stub, PrefixSeg + 16);
    WriteLn('listed: A ', stub = Seg(A), ', B ', stub = Seg(B));
    stub := MemW[stub:14]
  end;
  OvrInit('MAIN.OVR');
  OvrSetBuf(OvrGetBuf * 2);
  Show('absent');
  A(nil); B(nil);
  Show('loaded');
  A(@Inside);
  WriteLn(OvrLoadCount, ' ', OvrTrapCount)
end.
