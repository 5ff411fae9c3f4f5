# shellcheck shell=bash
# What docs/os9.md takes the reader to have.
echo "begin WriteLn('Report on ', ParamStr(1)) end." >report.pas
cat >faulty.pas <<'PASCAL'
{$R+}
program Report;
var Table: array[1..10] of Integer;

procedure Store(Index: Integer);
begin
  Table[Index] := 1
end;

begin Store(11) end.
PASCAL
