{ Machine code in an overlay calls out, and its unit is dropped and read to another place before the return. }
{$F+}
uses Overlay, Resident, One, Two;
{$O One}
{$O Two}
var i: Integer; p: function(x: Word): Word;
begin
  OvrInit('MAIN.OVR');
  for i := 1 to 2 do
  begin
    WriteLn(Table(2), ' ', Calls(5), ' ', InBlock(7), ' ', ThroughResident(9));
    p := Table;
    OvrClearBuf;
    asm mov ax, 3; push ax; call p; push ax; call Other; push ax; call Show end;
    OvrClearBuf;
    OvrSetBuf(OvrGetBuf + 4000)
  end
end.
