unit Caller;
{$O+,F+}
interface
procedure Run;
implementation
procedure Run;
var p: Pointer; n: Integer;
begin
  n := 0;
  repeat GetMem(p, 60000); Inc(n) until p = nil;
  WriteLn('out of memory ', n > 3);
  n := 0;
  WriteLn(1 div n)
end;
end.
