{$O+,F+}
unit Backup;

interface

function Run(N: Integer): Integer;

implementation

function Run(N: Integer): Integer;
begin
  Run := N + 5
end;

end.
