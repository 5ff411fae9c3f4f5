program stops;

begin
  write(cnvtreal('..'));
  writeln('not reached')
end.
