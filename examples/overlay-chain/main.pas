{ An overlay that calls another, in a buffer that holds only one: the caller is dropped, and read again on return. }
{$F+}
program Chain;
uses Overlay, Orders, Prices;
{$O Orders}
{$O Prices}
begin
  OvrInit('MAIN.OVR');
  if OvrResult <> ovrOk then begin
    WriteLn('Cannot open the overlay file: ', OvrResult);
    Halt(1)
  end;
  PrintOrder('bolts', 250);
  WriteLn('Loads: ', OvrLoadCount)
end.
