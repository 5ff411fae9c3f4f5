{ Processes in two overlays that do not fit the buffer together: each switch may bring one back. }
{$F+}
uses Overlay, Ones, Twos;
{$O Ones}
{$O Twos}
var
  A, B: string;
begin
  OvrInit('MAIN.OVR');
  cobegin SpellOne(A); SpellTwo(B) coend;
  WriteLn(A);
  WriteLn(B)
end.
