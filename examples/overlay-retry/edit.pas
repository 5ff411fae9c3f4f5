{$O+,F+}
unit Edit;

interface

function Run(N: Integer): Integer;

implementation

function Run(N: Integer): Integer;
begin
  Run := N + 2
end;

end.
