{ INT 10h, function 10h: each way to set and read the colours. }
uses Dos;
var R: Registers; Table: array[0..16] of Byte; I: Integer;

procedure Call(AX, BX, CX, DX: Word);
begin R.AX := AX; R.BX := BX; R.CX := CX; R.DX := DX; R.ES := Seg(Table); Intr($10, R) end;

procedure Show(Count: Integer);
begin
  for I := 0 to Count - 1 do Write(Table[I], ' ');
  WriteLn
end;

begin
  Call($1009, 0, 0, Ofs(Table)); Show(17);
  for I := 0 to 16 do Table[I] := 40 - I;
  Call($1002, 0, 0, Ofs(Table));
  Call($1008, 0, 0, 0); WriteLn(R.BH);
  Call($1001, $0500, 0, 0); Call($1009, 0, 0, Ofs(Table)); Show(17);
  for I := 0 to 8 do Table[I] := 7 * I;
  Call($1012, 100, 3, Ofs(Table));
  Call($1015, 101, 0, 0); WriteLn(R.DH, ' ', R.CH, ' ', R.CL);
  Call($101B, 100, 2, 0);
  Call($1017, 100, 3, Ofs(Table)); Show(9);
  Call($1018, $0F, 0, 0); Call($1019, 0, 0, 0); WriteLn(R.BL);
  Call($1013, $0100, 0, 0); Call($1013, $0501, 0, 0); Call($101A, 0, 0, 0); WriteLn(R.BL, ' ', R.BH);
  Call(3, 0, 0, 0)
end.
