unit Caller;
{$O+,F+}
interface
procedure Run(numbers: array of Integer);
implementation
uses Other, Sums;
procedure Run(numbers: array of Integer);
  function Nested(n: Integer): LongInt;
  begin
    if n < 0 then Nested := 0 else Nested := Add(numbers[n], Wipe) + Nested(n - 1)
  end;
begin
  WriteLn(Add(numbers[0], Wipe), ' ', Nested(High(numbers)));
  WriteLn(Third(2):0:6, ' ', Twice('ab'), ' ', Add(Add(70000, 1), Add(numbers[2], Wipe)))
end;
end.
