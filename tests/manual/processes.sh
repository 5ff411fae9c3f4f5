# shellcheck shell=bash
# What docs/processes.md takes the reader to have.
cat >table.pas <<'PASCAL'
var Fork: array[0..1] of semaphore;

procedure Phil(N: Integer); var Turn: Integer;
begin
  wait(Fork[N]); for Turn := 1 to 100 do;
  wait(Fork[1 - N]);
  signal(Fork[1 - N]); signal(Fork[N])
end;

begin
  Fork[0] := 1; Fork[1] := 1;
  cobegin Phil(0); Phil(1) coend
end.
PASCAL
