{ The CMOS clock, by INT 1Ah and by its ports, agrees with DOS; and the BIOS's ticks with the data area. }
uses Dos;
var R: Registers; Year, Month, Day, Weekday, S, Minute: Word; Dates, Times: Boolean;

function Plain(Digits: Byte): Word; begin Plain := Digits shr 4 * 10 + Digits and 15 end;
function Cmos(Index: Byte): Word; begin Port[$70] := Index; Cmos := Plain(Port[$71]) end;

begin
  repeat
    Minute := Cmos(2);
    GetDate(Year, Month, Day, Weekday);
    R.AH := 4; Intr($1A, R);
    Dates := (Plain(R.CH) * 100 + Plain(R.CL) = Year) and (Plain(R.DH) = Month) and (Plain(R.DL) = Day) and
      (Cmos(9) = Year mod 100) and (Cmos(8) = Month) and (Cmos(7) = Day);
    R.AH := 2; Intr($1A, R);
    Times := (Plain(R.CH) = Cmos(4)) and (Plain(R.CL) = Minute) and (Plain(R.DH) < 60)
  until Minute = Cmos(2);
  WriteLn(Dates, Times);
  Port[$70] := $15; Write(Port[$71], ' '); Port[$70] := $16; WriteLn(Port[$71]);
  repeat S := MemW[$40:$6C]; R.AH := 0; Intr($1A, R) until S = MemW[$40:$6C];
  WriteLn(R.DX = S)
end.
