{ F is called from two places. Each return
  address says from which. }
program Recursion;
var
  Answer: Integer;

function F(N: Integer): Integer;
begin
  if N = 0 then
    F := 1
  else
    F := N * F(N - 1)
end;

begin
  Answer := F(3);
  WriteLn('3! = ', Answer)
end.
