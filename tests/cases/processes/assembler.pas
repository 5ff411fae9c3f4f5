{ Machine code runs on the stack of its process. }
var
  Results: array[1..3] of Word;
  I: Integer;

function Triple(N: Word): Word; assembler;
asm
  mov ax, N
  add ax, ax
  add ax, N
end;

procedure Work(Slot: Integer);
var
  Local, Turn: Word;
begin
  Local := Slot;
  for Turn := 1 to 3 do
  begin
    asm inc Local end;
    Local := Triple(Local)
  end;
  Results[Slot] := Local
end;

begin
  cobegin for I := 1 to 3 do Work(I) coend;
  WriteLn(Results[1], ' ', Results[2], ' ', Results[3])
end.
