{ A switch inside a statement takes effect after it, and a list of switches may end in another directive. }
{$S-,M 4096 0 0}
var t: Text; b: Byte; i: Integer;
begin
  Assign(t, 'missing'); {$I-} Reset(t) {$I+}; WriteLn(IOResult);
  i := 300; b := {$R+} i; WriteLn(b);
  WriteLn(Seg(HeapOrg^) - SSeg);
  b := i;
end.
