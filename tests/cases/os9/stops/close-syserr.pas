program stops;

begin
  close(syserr);
  writeln('not reached')
end.
