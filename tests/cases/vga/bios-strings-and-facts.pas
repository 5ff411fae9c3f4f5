{ INT 10h: writing strings, reading a letter back from pixels, and what the adapter says of itself. }
uses Dos;
var R: Registers; S: string; State: array[0..255] of Byte; I: Integer; Facts: string; Log: Text;

procedure Call(AX, BX, CX, DX: Word);
begin R.AX := AX; R.BX := BX; R.CX := CX; R.DX := DX; Intr($10, R) end;

procedure Note(N: LongInt);
var Digits: string[11];
begin Str(N, Digits); Facts := Facts + Digits + ' ' end;

procedure Put(Manner: Byte; Letters: string; Count: Word);
begin
  S := Letters; R.ES := Seg(S); R.BP := Ofs(S[1]);
  Call($1300 + Manner, $1E, Count, $0502);
  for I := 0 to 2 do Note(MemW[$B800:5 * 160 + 4 + 2 * I]);
  Call($0300, 0, 0, 0); Note(R.DX)
end;

procedure Describe;
begin
  R.ES := Seg(State); R.DI := Ofs(State); Call($1B00, 0, 0, 0);
  Note(R.AL); Note(State[4]); Note(State[5]); Note(State[$22]); Note(State[$23]); Note(State[$25]);
  Note(State[$27] + 256 * State[$28]); Note(State[$2A]);
  Call($1130, $0600, 0, 0); Note(R.CX); Note(R.DL); Note(Mem[R.ES:R.BP + 16 * 219])
end;

begin
  Call(3, 0, 0, 0);
  Put(0, 'abc', 3); Put(1, 'de', 2); Put(3, 'f'#2'g'#3'h'#4, 3);
  Call($1A00, 0, 0, 0); Note(R.AL); Note(R.BL);
  Call($1200, $10, 0, 0); Note(R.BX);
  Describe;
  Call($12, 0, 0, 0);
  Describe;
  Call($0951, 7, 1, 0); Call($0800, 0, 0, 0); Note(R.AL);
  Call($1123, 3, 0, 0); Note(Mem[$40:$84]); Note(Mem[$40:$85]);
  Call(3, 0, 0, 0);
  Assign(Log, 'RESULT.TXT'); Rewrite(Log); WriteLn(Log, Facts); Close(Log)
end.
