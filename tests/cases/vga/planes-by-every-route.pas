{ Mode X, reached by Mem, absolute variables, pointers, var parameters, Move, FillChar and files. The routines run in
  mode 13h first, so that each engine has met them before there are planes. }
uses Dos;
type
  TBytes = array[0..63] of Byte;
  TPair = record A, B: Word end;
var
  Log: Text;
  Data: file;
  R: Registers;
  Screen: TBytes absolute $A000:0;
  Pair: TPair absolute $A000:40;
  P: ^TBytes;
  Copy: TBytes;
  Mine: TPair;
  I: Integer;

procedure Planes(Mask: Byte); begin PortW[$3C4] := Word(Mask) shl 8 + 2 end;
procedure Put(var B: Byte; Value: Byte); begin B := Value end;

procedure Show;
var Plane, I: Integer;
begin
  for Plane := 0 to 3 do begin
    PortW[$3CE] := Plane shl 8 + 4;
    Move(Screen, Copy, SizeOf(Copy));
    for I := 0 to 63 do Write(Log, Copy[I], ' ');
    I := 0;
    while (I < 64) and (P^[I] <> 9) do Inc(I);
    WriteLn(Log, '| ', I, ' ', Mem[$A001:1], ' ', Pair.B)
  end;
  WriteLn(Log)
end;

procedure Draw(Unchained: Boolean);
var I: Integer;
begin
  for I := 0 to 7 do begin
    if Unchained then Planes(1 shl (I and 3));
    Mem[$A000:I] := I + 1;
    Screen[8 + I] := I + 5;
    P^[16 + I] := I + 20;
    Put(Screen[24 + I], I + 30)
  end;
  if Unchained then Planes(5);
  FillChar(Screen[32], 3, 77);
  MemW[$A002:4] := $0102;
  Inc(Screen[3], 100);
  Mine.A := 300;
  Mine.B := 400;
  Pair := Mine;
  if Unchained then Planes(10);
  Reset(Data, 1);
  BlockRead(Data, Screen[44], 4);
  Seek(Data, 4);
  BlockWrite(Data, Screen[44], 4);
  Seek(Data, 4);
  BlockRead(Data, Screen[48], 3);
  Close(Data)
end;

begin
  Assign(Log, 'RESULT.TXT');
  Rewrite(Log);
  Assign(Data, 'DATA.BIN');
  Rewrite(Data, 1);
  for I := 0 to 63 do Copy[I] := 200 + I;
  BlockWrite(Data, Copy, 4);
  Close(Data);
  P := Ptr($A000, 0);
  R.AX := $13;
  Intr($10, R);
  Draw(False);
  Show;
  PortW[$3C4] := $0604;
  PortW[$3D4] := $0014;
  PortW[$3D4] := $E317;
  Planes(15);
  FillChar(Screen, 64, 0);
  Draw(True);
  Show;
  { Copies through the latches. }
  Planes(15);
  PortW[$3CE] := $4105;
  for I := 0 to 3 do Screen[52 + I] := Screen[I];
  Move(Screen[8], Screen[56], 5);
  Move(Screen[16], Screen[1], 5);
  MemW[$A000:62] := MemW[$A000:24];
  PortW[$3CE] := $4005;
  Show;
  R.AX := 3;
  Intr($10, R);
  Close(Log)
end.
