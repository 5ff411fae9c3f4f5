{ A program may put the buffer elsewhere, and read the overlays itself by what the stub says. }
{$F+}
uses Overlay, UnitA, UnitB;
{$O UnitA} {$O UnitB}
var f: file; p: Pointer; Standard: OvrReadFunc;
function Reader(stub: Word): Integer;
begin
  Seek(f, MemL[stub:4]);
  BlockRead(f, Mem[MemW[stub:16]:0], MemW[stub:8]);
  if MemW[stub:10] = 0 then Reader := 0 else Reader := Standard(stub)
end;
procedure Where;
begin
  WriteLn('in the heap ', MemW[Seg(A):16] > Seg(HeapOrg^))
end;
begin
  OvrInit('MAIN.OVR');
  FileMode := 0; Assign(f, 'MAIN.OVR'); Reset(f, 1);
  Standard := OvrReadBuf; OvrReadBuf := Reader;
  GetMem(p, OvrGetBuf * 2 + 16);
  OvrHeapOrg := Seg(p^) + 1; OvrHeapPtr := OvrHeapOrg; OvrHeapEnd := OvrHeapOrg + 2 * OvrHeapSize;
  A(@Where); B(nil); A(nil); B(nil);
  WriteLn(OvrLoadCount, ' ', OvrGetBuf = OvrHeapSize * 32)
end.
