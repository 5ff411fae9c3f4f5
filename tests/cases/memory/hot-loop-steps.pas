{ Loops that step their own counter: to a limit that they pass, round the end of a type, and over a neighbour. }
{$R-,Q-}
var
  A: array[1..40] of Integer;
  Behind: Integer;
  I, Stride, Turns, Round: Integer; B: Byte; L, Sum: LongInt;
  S: string[30];
begin
  Sum := 0;
  for Round := 1 to 200 do
  begin
    Stride := Round mod 7 + 1;
    for I := 1 to 40 do A[I] := I * Round;
    Behind := 5;
    I := 1;
    while I <= 40 + Round and 1 do begin A[I] := A[I] + I; I := I + Stride end;
    Sum := Sum + I + Behind;
    I := 40;
    repeat Sum := Sum + A[I]; Dec(I, Stride) until I < 1;
    I := 30;
    while I <> 37 do begin Sum := Sum + A[I]; Inc(I) end;
    B := 250; Turns := 0;
    while B < 255 do begin Inc(Turns); if Turns = 300 then Break; B := B + Stride end;
    Sum := Sum + B + Turns + I;
    for I := 1 to 30 do A[I + Stride - 4 + 3] := A[I + 3];
    for I := 30 downto 1 do A[I + Stride] := A[I + 4];
    S := 'abcdefghijklmnopqrstuvwxyz';
    for I := 1 to Stride * 3 do S[I + 2] := S[I + Round mod 5];
    for I := 1 to 26 do Sum := (Sum * 3 + A[I] + Ord(S[I])) and $FFFFFF
  end;
  L := 3;
  while L < 1000000 do begin Sum := Sum xor L; L := L + 7 end;
  WriteLn(Sum, ' ', L)
end.
