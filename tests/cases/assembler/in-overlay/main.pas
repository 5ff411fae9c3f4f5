{ Assembler and an object file in an overlay, which a call that they make drops. }
{$F+}
uses Overlay, Mixed;
{$O Mixed}
procedure Drop;
begin
  OvrClearBuf;
end;
begin
  OvrInit('MAIN.OVR');
  Hook := Drop;
  WriteLn(Compute(2), ' ', Compute(3), ' ', Triple(5), ' ', OvrLoadCount);
end.
