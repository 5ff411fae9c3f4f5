{ The main program calls G, and then F,
  which calls G. }
program Calls;

function G: Integer;
begin
  G := 1
end;

function F: Integer;
begin
  F := G
end;

begin
  WriteLn(G);
  WriteLn(F)
end.
