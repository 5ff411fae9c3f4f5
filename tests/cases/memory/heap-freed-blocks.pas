{ What freeing writes into a block; a second free is noticed only where a hole starts. }
type Block = array[0..7] of Word;
var b: array[1..8] of ^Block; i, k: Integer; start: LongInt;
procedure Show(n: Integer);
begin
  if b[n]^[1] = 7777 then Write(n, ': no link') else Write(n, ': link ', b[n]^[1] - Seg(HeapOrg^));
  WriteLn(', paragraphs ', b[n]^[3], ', then ', b[n]^[4]);
end;
begin
  start := MemAvail;
  for i := 1 to 8 do begin New(b[i]); for k := 0 to 7 do b[i]^[k] := 7777 end;
  Dispose(b[8]); Show(8);
  Dispose(b[2]); Dispose(b[3]); Show(2); Show(3);
  Dispose(b[6]); Dispose(b[5]); Show(5); Show(6);
  Dispose(b[4]); Show(2); Show(4);
  Dispose(b[7]); Show(2); Show(7);
  FreeMem(nil, 0);
  for i := 2 to 4 do New(b[i]);
  Dispose(b[2]); Dispose(b[3]); Dispose(b[3]);
  WriteLn('used ', start - MemAvail);
  Dispose(b[2]);
end.
