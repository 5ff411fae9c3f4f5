{ The random numbers and the checksum that the programs of this folder share. }
unit Dice;
interface
var Check: LongInt;
function Rand(N: Integer): Integer;
procedure Mix(Value: LongInt);
implementation
{$R-,Q-}
var Seed: LongInt;

function Rand(N: Integer): Integer;
begin
  Seed := (Seed * 1103515245 + 12345) and $7FFFFFFF;
  Rand := (Seed shr 16) mod N
end;

procedure Mix(Value: LongInt);
begin
  Check := (Check * 31 + Value) and $FFFFFF
end;

begin
  Seed := 2024;
  Check := 0
end.
