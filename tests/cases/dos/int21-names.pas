{ INT 21h: parsing into a control block, searching by one, true names, the country and capitals. }
uses Dos;
const Line: PChar = '  c:ab*.t more'; Path: PChar = 'x\..\y.z'; Mixed: string = 'abc'#129'1';
var r: Registers; fcb, area: array[0..63] of Char; f: file;
begin
  r.AX := $2900; r.DS := Seg(Line^); r.SI := Ofs(Line^); r.ES := Seg(fcb); r.DI := Ofs(fcb); MsDos(r);
  WriteLn(r.AL, ' ', r.SI - Ofs(Line^), ' ', Ord(fcb[0]), ' [', Copy(fcb, 2, 11), ']');
  Assign(f, 'abc.t'); Rewrite(f, 1); BlockWrite(f, r, 7); Close(f);
  r.AH := $1A; r.DS := Seg(area); r.DX := Ofs(area); MsDos(r);
  r.AH := $11; r.DS := Seg(fcb); r.DX := Ofs(fcb); MsDos(r);
  WriteLn(r.AL, ' [', Copy(area, 2, 11), ']');
  r.AH := $12; MsDos(r); WriteLn(r.AL);
  r.AH := $60; r.DS := Seg(Path^); r.SI := Ofs(Path^); r.ES := Seg(area); r.DI := Ofs(area); MsDos(r);
  WriteLn(PChar(@area));
  r.AX := $3800; r.DS := Seg(area); r.DX := Ofs(area); MsDos(r);
  WriteLn(r.BX, area[2], area[7], area[9], area[11], area[13]);
  r.AX := $6521; r.CX := 3; r.DS := Seg(Mixed); r.DX := Ofs(Mixed[1]); MsDos(r); WriteLn(Copy(Mixed, 1, 3));
  r.AX := $1600; Intr($2F, r); WriteLn(r.AL, ' ', DosVersion);
end.
