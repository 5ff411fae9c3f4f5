{ A selector within 0..127 takes no label above that. }
var n: 0..100;
begin
  case n of
    127: ;
    128: ;
  end;
end.
