{ A unit may be overlaid although only another unit uses it. }
uses Overlay, U;
{$O V}
begin
  OvrInit('MAIN.OVR');
  P;
  WriteLn(OvrLoadCount)
end.
