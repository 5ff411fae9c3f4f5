{$O+,F+}
unit Menu;

interface

function Run(N: Integer): Integer;

implementation

function Run(N: Integer): Integer;
begin
  Run := N + 1
end;

end.
