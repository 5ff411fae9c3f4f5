{ Operators on constants, and typed constants of each kind of real and of address. }
{$N+}
const
  Odds = [1, 3, 5]; Few = [1..3]; Both = Odds * Few;
  D: Double = 0.1; C: Comp = 12345678901.0; E: Extended = 1.5 + 0.25 - 1;
  Low16: Word = Ofs(D); Screen: Pointer = Ptr($B800, 160);
var I: Integer; X, Y: Extended;

procedure Count(const Letters: array of Char); begin WriteLn(High(Letters), Letters[High(Letters)]) end;

begin
  for I := 0 to 6 do if I in Both then Write(I);
  WriteLn(Odds = Few, Odds <> Few, Both <= Few, Both >= Few, Few >= Both);
  WriteLn(1.5 = 1.5, 1.5 <> 1.5, 1.5 < 2, 2.5 <= 2, 2.5 > 2, 2.0 >= 2, 1 <> 2, 1 >= 2);
  WriteLn(D, C, E);
  WriteLn(Low16 = Ofs(D), ' ', Seg(Screen^), ' ', Ofs(Screen^));
  Count('abc');
  X := 0.5; Y := 2;
  WriteLn(X <> Y, X <= Y, X >= Y, Cos(X):18:15, ArcTan(Y):18:15, Ln(Y):18:15)
end.
