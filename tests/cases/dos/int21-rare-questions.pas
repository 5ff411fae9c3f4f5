{ What utilities ask of DOS: the country's tables, the switch character, the busy flag, devices and the last error. }
uses Dos;
var R: Registers; Answer: record Kind: Byte; Table: ^Byte; Rest: array[1..40] of Byte end; S: string; F: file;

procedure Call(AX, BX, CX, DX: Word);
begin R.AX := AX; R.BX := BX; R.CX := CX; R.DX := DX; MsDos(R) end;

procedure Country(Kind: Byte; Room: Word);
begin R.ES := Seg(Answer); R.DI := Ofs(Answer); Call($6500 + Kind, $FFFF, Room, $FFFF) end;

function Entry(Index: Word): Byte;
begin Entry := Mem[Seg(Answer.Table^):Ofs(Answer.Table^) + Index] end;

begin
  Country(1, 41); WriteLn(Answer.Kind, ' ', R.CX, ' ', MemW[Seg(Answer):Ofs(Answer) + 5]);
  Country(2, 5); WriteLn(Answer.Kind, ' ', Entry(0), ' ', Entry(1));
  Country(6, 5); WriteLn(Answer.Kind, ' ', Entry(0), ' ', Entry(1), ' ', Entry(2 + Ord('A')));
  S := 'mixed Case'#0; R.DS := Seg(S); Call($6522, 0, 0, Ofs(S[1])); WriteLn(Copy(S, 1, 10));
  Call($3700, 0, 0, 0); WriteLn(R.AL, Chr(R.DL));
  Call($3400, 0, 0, 0); WriteLn(Mem[R.ES:R.BX]);
  Call($3305, 0, 0, 0); WriteLn(R.DL);
  Call($6700, 40, 0, 0); WriteLn(Odd(R.Flags));
  Call($4408, 3, 0, 0); WriteLn(R.AX);
  Assign(F, 'DATA'); Rewrite(F, 1); BlockWrite(F, S, 2);
  Call($4406, FileRec(F).Handle, 0, 0); Write(R.AL, ' ');
  Seek(F, 0); Call($4406, FileRec(F).Handle, 0, 0); Write(R.AL, ' ');
  Call($4407, FileRec(F).Handle, 0, 0); WriteLn(R.AL);
  Close(F); Erase(F);
  {$I-} Reset(F); {$I+} Write(IOResult, ' '); Call($5900, 0, 0, 0); WriteLn(R.AX)
end.
