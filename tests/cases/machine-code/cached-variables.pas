{ Machine code reaches variables by routes that name none: a neighbour, the chain of BPs, a caller's array. }
var first, second, third: Word; i: Integer;
procedure Neighbours; assembler;
asm
  mov bx, offset first
  inc word ptr [bx + 2]
  mov ax, [bx + 2]; add [bx + 4], ax
end;
procedure Poke; near;
begin
  asm
    mov bx, [bp]
    add word ptr ss:[bx - 2], 7
  end
end;
procedure Fill(var target; count: Word); assembler;
asm
  les di, target
  mov cx, count
  mov ax, 0102h
  rep stosw
end;
procedure Caller;
var local, k: Word; row: array[1..3] of Word;
begin
  local := 1;
  for k := 1 to 5 do begin Poke; local := local * 2 end;
  Write(local, ' ');
  Fill(row, 3); Write(k, ' ', row[3], ' ');
  Fill(row, 4); WriteLn(k, ' ', local)
end;
begin
  for i := 1 to 100 do begin Inc(second, 2); Neighbours; third := third xor second end;
  WriteLn(second, ' ', third);
  for i := 1 to 3 do Caller
end.
