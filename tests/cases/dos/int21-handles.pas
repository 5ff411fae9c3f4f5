{ INT 21h: duplicates share a position, writing nothing truncates, and the newer ways to open. }
uses Dos;
const Name: PChar = 'a.bin'; Other: PChar = 'b.bin'; Data: PChar = '0123456789';
var r: Registers; first, second: Word;
procedure Call(what: string; ax, bx, cx: Word; p: Pointer; shown: Boolean);
begin
  r.AX := ax; r.BX := bx; r.CX := cx; r.DS := Seg(p^); r.DX := Ofs(p^); MsDos(r);
  if Odd(r.Flags) then WriteLn(what, ' error ', r.AX) else if shown then WriteLn(what, ' ', r.AX);
end;
procedure Extended(action: Word);
begin
  r.AX := $6C00; r.BX := 2; r.CX := 0; r.DX := action; r.DS := Seg(Other^); r.SI := Ofs(Other^); MsDos(r);
  if Odd(r.Flags) then WriteLn(action, ' refused')
  else begin WriteLn(action, ' did ', r.CX); Call('', $3E00, r.AX, 0, nil, False) end;
end;
begin
  Call('create new', $5B00, 0, 0, Name, True); first := r.AX;
  Call('create new', $5B00, 0, 0, Name, True);
  Call('extended error', $5900, 0, 0, nil, True);
  Call('write', $4000, first, 10, Data, True);
  Call('duplicate', $4500, first, 0, nil, False); second := r.AX;
  Call('seek back', $4201, second, $FFFF, Ptr(0, Word(-4)), True);
  Call('position', $4201, first, 0, nil, True);
  Call('close', $3E00, first, 0, nil, False);
  Call('truncate', $4000, second, 0, Data, True);
  Call('commit', $6800, second, 0, nil, False);
  Call('size', $4202, second, 0, nil, True);
  Call('ioctl', $4400, second, 0, nil, False); WriteLn('device ', r.DX and $80);
  Call('ioctl', $4400, 1, 0, nil, False); WriteLn('device ', r.DX and $80);
  Call('close', $3E00, second, 0, nil, False);
  Extended($01); Extended($10); Extended($10); Extended($11); Extended($12);
  Call('long names', $7100, 0, 0, nil, True);
end.
