{ Expanded memory: the lists of handles and slots, and saving part of the map. }
uses Dos;
var R: Registers; Handle, Frame, Before, I: Word; List: array[0..511] of Word; Saved: array[0..255] of Byte;

procedure Ems(AX, BX: Word; var Source, Target);
begin
  R.AX := AX; R.BX := BX; R.DX := Handle;
  R.DS := Seg(Source); R.SI := Ofs(Source); R.ES := Seg(Target); R.DI := Ofs(Target);
  Intr($67, R);
  if R.AH <> 0 then WriteLn('function ', AX, ' gave ', R.AH)
end;

begin
  Ems($4100, 0, List, List); Frame := R.BX;
  Ems($4B00, 0, List, List); Before := R.BX;
  Ems($4300, 3, List, List); Handle := R.DX;
  Ems($4D00, 0, List, List); WriteLn(R.BX - Before);
  for I := 0 to R.BX - 1 do if List[2 * I] = Handle then WriteLn(List[2 * I + 1], ' pages');
  Ems($5800, 0, List, List); WriteLn(R.CX, ' ', List[2] - Frame, ' ', List[3]);
  Ems($4400, 0, List, List); Mem[Frame:0] := 10;
  List[0] := 1; List[1] := Frame; Ems($4F00, 0, List, Saved);
  Ems($4400, 1, List, List); Mem[Frame:0] := 11;
  Ems($4F01, 0, Saved, List); WriteLn(Mem[Frame:0]);
  Ems($4500, 0, List, List)
end.
