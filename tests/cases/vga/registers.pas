{ What the BIOS leaves in the registers, its own variables and the DAC, for each mode. }
uses Dos;
const
  Modes: array[0..10] of Byte = (1, 3, 4, 5, 6, $D, $E, $10, $11, $12, $13);
  Digits: string[16] = '0123456789ABCDEF';
var
  Log: Text;
  R: Registers;
  M, I: Integer;
  B: Byte;
  Sum: LongInt;

procedure Hex(B: Byte); begin Write(Log, ' ', Digits[B shr 4 + 1], Digits[B and 15 + 1]) end;

begin
  Assign(Log, 'RESULT.TXT');
  Rewrite(Log);
  for M := 0 to 10 do begin
    R.AX := Modes[M];
    Intr($10, R);
    Write(Log, 'mode');
    for I := $49 to $4D do Hex(Mem[$40:I]);
    Hex(Mem[$40:$84]);
    Hex(Mem[$40:$85]);
    Hex(Port[$3CC]);
    WriteLn(Log);
    for I := 0 to 24 do begin
      Port[$3D4] := I;
      Hex(Port[$3D5])
    end;
    WriteLn(Log);
    for I := 0 to 16 do begin
      B := Port[$3DA];
      Port[$3C0] := I or 32;
      Hex(Port[$3C1])
    end;
    Port[$3C7] := 0;
    Sum := 0;
    for I := 1 to 3 * (64 + 192 * Ord(Modes[M] = $13)) do Sum := (Sum * 67 + Port[$3C9]) mod 1000003;
    WriteLn(Log, ' ', Sum)
  end;
  R.AX := 3;
  Intr($10, R);
  Close(Log)
end.
