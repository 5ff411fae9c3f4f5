{ What stays when a mode is set, and what the BIOS and the interrupt controller remember. }
uses Dos;
var
  R: Registers;
  Mask: Byte;

procedure Video(AX, BX, CX, DX: Word);
begin
  R.AX := AX; R.BX := BX; R.CX := CX; R.DX := DX; Intr($10, R)
end;

begin
  Video($83, 0, 0, 0); Video($0F00, 0, 0, 0); WriteLn('kept ', R.AL, Mem[$40:$87]:4);
  Video($03, 0, 0, 0); Video($0F00, 0, 0, 0); WriteLn('cleared ', R.AL, Mem[$40:$87]:4);
  Video($1003, 0, 0, 0); Write('blinking ', Mem[$40:$65]);
  Video($1003, 1, 0, 0); Write(Mem[$40:$65]:3);
  Video($01, 0, 0, 0); WriteLn(Mem[$40:$65]:3);
  Video($07, 0, 0, 0); Video($1200, $10, 0, 0); WriteLn('monochrome ', R.BH);
  Video($0400, 0, 0, 0); WriteLn('light pen ', R.AH);

  Video($13, 0, 0, 0); Video($1010, 5, $0102, $0300);
  Video($1201, $31, 0, 0); Video($13, 0, 0, 0); Video($1015, 5, 0, 0); Write('palette ', R.DH, R.CH:3, R.CL:3);
  Video($1200, $31, 0, 0); Video($13, 0, 0, 0); Video($1015, 5, 0, 0); WriteLn(R.DH:3, R.CH:3, R.CL:3);

  Video($4F02, $101, 0, 0); Mem[$A000:$FFF0] := 1; Video($4F05, 0, 0, 2); Mem[$A000:$FFF0] := 3;
  Video($4F02, $8101, 0, 0); Write('banks ', Mem[$A000:$FFF0]); Video($4F05, 0, 0, 2); WriteLn(Mem[$A000:$FFF0]:2);
  Video($03, 0, 0, 0);

  Mask := Port[$21];
  Port[$21] := Mask or $18; WriteLn('mask ', Port[$21] and $18);
  Port[$21] := Mask
end.
