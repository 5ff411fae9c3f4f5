{$O+,F+}
unit Search;

interface

function Run(N: Integer): Integer;

implementation

function Run(N: Integer): Integer;
begin
  Run := N + 3
end;

end.
