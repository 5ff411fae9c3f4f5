{ Calls in subscripts, conditions and arguments are made once each, in TP7's order. }
type Bag = set of 0..15; Big = set of Char; PInt = ^Integer;
var a: array[1..9] of Integer; bags: array[1..2] of Bag; g: Integer; f: Boolean;
function N(k: Integer): Integer; begin Write(k); Inc(g); N := k end;
function P(k: Integer): PInt; begin Write('p'); P := @a[k] end;
function Yes(k: Integer): Boolean; begin Write('y'); Yes := k > 0 end;
function Count(b: Bag; const c: Big; d: Big): Integer;
var k, total: Integer;
begin total := 0; for k := 0 to 255 do Inc(total, Ord(k in b) + Ord(Chr(k) in c * d)); Count := total end;
begin
  FillChar(a, SizeOf(a), 0); g := 0; bags[1] := []; bags[2] := [];
  Inc(a[N(1)]); Inc(P(1)^, N(5)); Dec(a[N(1) + N(1)], g * 2); WriteLn(' ', a[1], ' ', a[2]);
  Include(bags[N(2)], 3); WriteLn(' ', 3 in bags[2]);
  WriteLn(N(1) + Ord(Yes(1) and Yes(0)) + N(2) * Ord(Yes(0) or Yes(N(3))));
  f := True; f := not f or Yes(0) or f; WriteLn(f);
  WriteLn(' ', Count([N(1), N(2)..N(4)], ['a'..'z'], ['x', Chr(96 + N(1))]));
  case N(1) + N(2) of 3: WriteLn(' three') end;
  RandSeed := 1; WriteLn(Random(100) - Random(100), ' ', Random(Random(50) + 1), ' ', a[Random(2) + 1]);
  g := 0; while (N(1) > 0) and (g < 3) do; repeat until Yes(g - 5 + N(0)); WriteLn;
end.
