{ INT 10h in each graphics mode: pixels, their bytes in memory, characters of a font of our own, and scrolling. }
uses Dos;
const Modes: array[0..7] of Byte = (4, 6, $D, $E, $10, $11, $12, $13);
var
  Log: Text;
  R: Registers;
  Font: array[0..127, 0..15] of Byte;
  M, I: Integer;

procedure Video(AX, BX, CX, DX: Word);
begin
  R.AX := AX;
  R.BX := BX;
  R.CX := CX;
  R.DX := DX;
  Intr($10, R)
end;

procedure ShowRow(Y: Integer);
var X: Integer;
begin
  for X := 0 to 31 do begin
    Video($0D00, 0, X, Y);
    Write(Log, R.AL, ' ')
  end;
  WriteLn(Log)
end;

begin
  Assign(Log, 'RESULT.TXT');
  Rewrite(Log);
  for I := 0 to SizeOf(Font) - 1 do Font[I div 16, I mod 16] := Lo(I * 7 + I div 256);
  for M := 0 to 7 do begin
    Video(Modes[M], 0, 0, 0);
    WriteLn(Log, 'mode ', Modes[M]);
    if Modes[M] <> $11 then begin
      for I := 0 to 15 do Video($0C00 + I, 0, I, 1);
      for I := 4 to 19 do Video($0C81, 0, I, 1);
      ShowRow(1);
      if Modes[M] < 7 then WriteLn(Log, MemL[$B800:$2000]);
      SetIntVec($43, @Font);
      Video($0E41, 3, 0, 0);
      Video($0942, 1, 2, 0);
      Video($0943, $83, 1, 0);
      ShowRow(2);
      Video($0701, 0, 0, $0201);
      ShowRow(2);
      ShowRow(2 + Mem[$40:$85])
    end;
    Video($0F00, 0, 0, 0);
    WriteLn(Log, R.AL, ' ', R.AH)
  end;
  Video(3, 0, 0, 0);
  Close(Log)
end.
