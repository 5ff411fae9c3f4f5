unit Caller;
{$O+,F+}
interface
function Run: PChar;
implementation
uses Other;
function Run: PChar;
var s: string; i: Integer;
begin
  Show('first', 1, ['a'..'r']);
  Show('second', Wipe, ['x'..'z']);
  s := 'left ' + Chr(48 + Wipe) + ' right';
  for i := 1 to 2 do WriteLn(s, ' ', Pos('right', s) + Wipe, ' ', s > 'left', ' ', CSeg = OvrHeapOrg);
  Run := 'kept'
end;
end.
