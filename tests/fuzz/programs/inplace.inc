{ Writes the script's bytes into an asm statement, and runs that. }
procedure RunInPlace;
var Place: Pointer; Turn: Integer;
begin
  for Turn := 0 to 1 do begin
    asm
      mov word ptr Place, offset @Room
      mov word ptr Place + 2, cs
      cmp Turn, 0
      je @Done
    @Room:
      dd $90909090, $90909090, $90909090, $90909090, $90909090, $90909090
    @Done:
    end;
    if Turn = 0 then AnyBytes(Place^, AnyByte mod 16)
  end
end;
