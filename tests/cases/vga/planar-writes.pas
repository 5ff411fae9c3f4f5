{ The four write modes and two read modes of mode 12h, with every register chosen at random. }
uses Dos;
var
  Log: Text;
  R: Registers;
  Screen: array[0..38399] of Byte absolute $A000:0;
  Round, I, Plane: Integer;
  Latch: Byte;
  Sum: LongInt;

procedure Controller(Index, Value: Byte);
begin
  PortW[$3CE] := Word(Value) shl 8 + Index
end;

begin
  Assign(Log, 'RESULT.TXT');
  Rewrite(Log);
  R.AX := $12;
  Intr($10, R);
  RandSeed := 7;
  for Round := 0 to 31 do begin
    Sum := 0;
    for I := 1 to 100 do begin
      Controller(0, Random(16));
      Controller(1, Random(16));
      Controller(2, Random(16));
      Controller(3, Random(32));
      Controller(4, Random(4));
      Controller(5, Round and 3 + (Round and 4) * 2);
      Controller(7, Random(16));
      Controller(8, Random(256));
      Port[$3C4] := 2;
      Port[$3C5] := Random(16);
      Latch := Screen[Random(4)];
      Sum := (Sum * 31 + Latch) and $FFFFF;
      Latch := Random(256);
      Mem[$A000:I and 3] := Latch
    end;
    Write(Log, Round, ': ', Sum);
    Controller(5, 0);
    for Plane := 0 to 3 do begin
      Controller(4, Plane);
      Write(Log, ' ', MemL[$A000:0])
    end;
    WriteLn(Log)
  end;
  R.AX := 3;
  Intr($10, R);
  Close(Log)
end.
