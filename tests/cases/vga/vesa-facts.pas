{ VESA: the card's list of modes, the length of a row and the start of the picture. }
uses Dos;
type Words = array[0..255] of Word;
var R: Registers; Has101: Boolean; I: Integer; Seen: array[1..8] of Word;
  Info: record Sign: array[1..4] of Char; Version: Word; Maker: PChar; Abilities: LongInt; Modes: ^Words; Rest: Words end;

procedure Call(AX, BX, CX, DX: Word);
begin R.AX := AX; R.BX := BX; R.CX := CX; R.DX := DX; Intr($10, R) end;

begin
  R.ES := Seg(Info); R.DI := Ofs(Info); Call($4F00, 0, 0, 0); Seen[1] := R.AX;
  while Info.Modes^[I] <> $FFFF do begin Has101 := Has101 or (Info.Modes^[I] = $101); Inc(I) end;
  Call($4F02, $101, 0, 0); Call($4F03, 0, 0, 0); Seen[2] := R.BX and $1FF;
  Call($4F06, 1, 0, 0); Seen[3] := R.BX;
  Call($4F06, 0, 1024, 0); Seen[4] := R.BX; Seen[5] := R.CX;
  Call($4F07, 0, 16, 30); Seen[6] := R.AX; Call($4F07, 1, 0, 0); Seen[7] := R.CX; Seen[8] := R.DX;
  Call(3, 0, 0, 0);
  Write(Info.Sign, Has101);
  for I := 1 to 8 do Write(' ', Seen[I]);
  WriteLn
end.
