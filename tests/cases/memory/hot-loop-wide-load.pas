{ A store that a later one replaces still counts for a wider load in between. }
var Source, Copy: array[1..6] of Integer; Round, Turn, Last, Start: Integer; Sum: LongInt;
begin
  FillChar(Source, SizeOf(Source), 0);
  Sum := 0; Start := ParamCount;
  for Round := 1 to 4 do
    for Last := Start and 3 + 1 to 4 do
      for Turn := 1 to Last do
      begin
        Source[2] := (Turn * Turn) or Abs(Turn);
        Move(Source, Copy, SizeOf(Copy))
      end;
  for Turn := 1 to 6 do Sum := Sum * 7 + Copy[Turn];
  WriteLn(Sum)
end.
