{ Ten processes that do nothing but give the processor away. }
program Yields;

var
  Rounds: LongInt;
  Number: Integer;

procedure Polite(Turns: LongInt);
var
  I: LongInt;
begin
  for I := 1 to Turns do yield
end;

begin
  ReadLn(Rounds);
  cobegin
    for Number := 1 to 10 do Polite(Rounds div 5)
  coend
end.
