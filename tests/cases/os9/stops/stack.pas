program stops;
procedure deep; begin deep end;
begin
  deep;
  writeln('not reached')
end.
