{ A literal that an overlay passes on outlives the overlay. A PChar literal is resident, and CSeg is in the buffer. }
{$F+}
uses Overlay, Caller, Other;
{$O Caller} {$O Other}
var p: PChar;
begin
  OvrInit('MAIN.OVR');
  p := Run;
  Wipe;
  WriteLn(p, ' ', Seg(p^) = DSeg, ' ', OvrLoadCount)
end.
