{ Wide lies over Small, and overhangs Other.
  Table[4] does not exist, and is Guard. }
program Overhang;
{$R-}
var
  Small: Integer;
  Other: Integer;
  Wide: LongInt absolute Small;
  Table: array[1..3] of Integer;
  Guard, I: Integer;
begin
  Other := 7;
  Wide := $00020001;
  WriteLn(Small, ' ', Other);
  for I := 1 to 4 do
    Table[I] := 10 * I;
  WriteLn(Guard)
end.
