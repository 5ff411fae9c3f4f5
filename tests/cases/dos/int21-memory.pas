{ INT 21h: blocks of memory above the heap, and the chain that describes them. }
{$M 4096,0,0}
uses Dos;
var r: Registers; a, b, block: Word;
function Call(ax, bx, es: Word): Word;
begin
  r.AX := ax; r.BX := bx; r.ES := es; MsDos(r); Call := r.AX;
  if Odd(r.Flags) then WriteLn('error ', r.AX);
end;
begin
  Call($6200, 0, 0); WriteLn(r.BX = PrefixSeg);
  Call($4800, $FFFF, 0); WriteLn(r.BX > 20000);
  a := Call($4800, 1000, 0); b := Call($4800, 2000, 0);
  WriteLn(a - MemW[PrefixSeg:2], ' ', b - a, ' ', Chr(Mem[a - 1:0]), ' ', MemW[a - 1:1] = PrefixSeg, ' ', MemW[a - 1:3]);
  Call($4A00, 1001, a); WriteLn(r.BX);
  Call($4900, 0, b); Call($4A00, 5000, a); WriteLn(Call($4800, 1000, 0) - a);
  Call($4900, 0, a); WriteLn(Call($4800, 900, 0) - a);
  Call($5801, 2, 0); a := Call($4800, 1000, 0); WriteLn(Chr(Mem[a - 1:0]), ' ', a > $9000); Call($5801, 0, 0);
  Call($5200, 0, 0); block := MemW[r.ES:r.BX - 2];
  while Mem[block:0] = Ord('M') do Inc(block, MemW[block:3] + 1);
  WriteLn(block + 1 = a);
end.
