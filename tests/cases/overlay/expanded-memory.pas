{ A program can find the EMS driver, and map, save, move and resize its pages. }
uses Dos;
type
  Region = record expanded: Byte; handle, offset, page: Word end;
var
  r: Registers; vector: Pointer; name: string[8]; frame, handle, free, i: Word; f: file;
  order: record size: LongInt; source, target: Region end;
  bytes: array[0..3] of Byte; map: array[0..255] of Byte;
function Ems(ax, bx, dx: Word): Byte;
begin
  r.AX := ax; r.BX := bx; r.DX := dx;
  Intr($67, r);
  Ems := r.AH
end;
begin
  GetIntVec($67, vector);
  name[0] := #8; Move(Mem[Seg(vector^):10], name[1], 8);
  Assign(f, 'EMMXXXX0'); {$I-} Reset(f); {$I+}
  WriteLn(name, ' opens ', IOResult);
  WriteLn('status ', Ems($4000, 0, 0), ', version ', Ems($4600, 0, 0), ' ', r.AL);
  Ems($4100, 0, 0); frame := r.BX;
  Ems($4200, 0, 0); free := r.BX;
  WriteLn('none ', Ems($4300, 0, 0), ', six ', Ems($4300, 6, 0));
  handle := r.DX;
  Ems($4200, 0, 0); WriteLn('taken ', free - r.BX, ', held ', Ems($4C00, 0, handle), ' ', r.BX);
  for i := 0 to 5 do begin Ems($4400, i, handle); FillChar(Mem[frame:0], 16384, 10 + i) end;
  for i := 0 to 3 do Ems($4400 + i, 5 - i, handle);
  WriteLn(Mem[frame:0], ' ', Mem[frame:$4000], ' ', Mem[frame + $800:0], ' ', Mem[frame:$FFFF]);
  WriteLn('bad page ', Ems($4400, 6, handle), ', slot ', Ems($4404, 0, handle), ', handle ', Ems($4400, 0, 150));
  WriteLn('save ', Ems($4700, 0, handle), ', again ', Ems($4700, 0, handle));
  Ems($4400, 0, handle); Write(Mem[frame:0], ' ');
  WriteLn('restore ', Ems($4800, 0, handle), ' ', Mem[frame:0], ', again ', Ems($4800, 0, handle));
  r.ES := Seg(map); r.DI := Ofs(map); Ems($4E00, 0, 0);
  Ems($4401, 1, handle); Write(Mem[frame:$4000], ' ');
  r.DS := Seg(map); r.SI := Ofs(map); WriteLn('set map ', Ems($4E01, 0, 0), ' ', Mem[frame:$4000]);
  Mem[frame:0] := 99;
  with order do begin
    size := 4;
    source.expanded := 1; source.handle := handle; source.offset := 16382; source.page := 4;
    target.expanded := 0; target.handle := 0; target.offset := Ofs(bytes); target.page := Seg(bytes)
  end;
  r.DS := Seg(order); r.SI := Ofs(order);
  WriteLn('move ', Ems($5700, 0, 0), ' ', bytes[0], ' ', bytes[1], ' ', bytes[2], ' ', bytes[3]);
  bytes[2] := 77;
  WriteLn('exchange ', Ems($5701, 0, 0), ' ', bytes[2], ' ', Mem[frame:0]);
  WriteLn('grow ', Ems($5100, 9, handle), ' ', r.BX, ' ', Ems($4402, 1, handle), ' ', Mem[frame:$8000]);
  WriteLn('release ', Ems($4500, 0, handle), ', again ', Ems($4500, 0, handle), ', unknown ', Ems($7000, 0, 0));
  Ems($4200, 0, 0); WriteLn('all free ', r.BX = free)
end.
