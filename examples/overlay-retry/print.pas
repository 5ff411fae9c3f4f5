{$O+,F+}
unit Print;

interface

function Run(N: Integer): Integer;

implementation

function Run(N: Integer): Integer;
begin
  Run := N + 4
end;

end.
