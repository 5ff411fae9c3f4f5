{ A unit without code has the same segment as the next one. }
uses Worker, Empty;
begin
  WriteLn(Value + Offset);
end.
