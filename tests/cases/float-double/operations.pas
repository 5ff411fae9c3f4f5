{ With --float=double, each operation gives what a 64-bit float does. The outcome is Python's, not TP7's. }
var A, B, Half: Real; S: Single; I: Integer;

procedure Show(X: Real);
var Bits: array[0..1] of LongInt absolute X;
begin WriteLn(Bits[1], ' ', Bits[0]) end;

begin
  A := 0.1; B := 3; Half := 0.5;
  Show(A + B); Show(A - B); Show(A * B); Show(A / B); Show(Sqr(A)); Show(Sqrt(B));
  S := A / B; Show(S);
  WriteLn(Sin(A):0:14, ' ', Cos(A):0:14, ' ', ArcTan(B):0:14, ' ', Exp(A):0:14, ' ', Ln(B):0:14);
  WriteLn(A <> B, A >= B, A + 0.2 = 0.3);
  for I := -2 to 2 do Write(Round(I + Half):3, Trunc(I + Half):3);
  WriteLn;
  Show(A / (B - 3))
end.
