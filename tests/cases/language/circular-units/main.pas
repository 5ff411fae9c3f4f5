{ A unit's implementation may use a unit whose interface uses it. }
uses Outer;
begin
  Ping(3); WriteLn;
end.
