{ Formulas that hold more values than the x87 has registers, and errors while values are held. }
{$N+,R+}
program ExtendedDeepFormulas;
var
  D: array[1..4] of Double;
  X: array[1..4] of Extended;
  S: Single; R: Real; C: Comp;
  I, Errors: Integer;

function Deep(A, B: Extended): Extended;
begin
  Deep := (((((((((A * B + B * B) - A * A) + B * 3) - A * 5) + B / 8) - A * S) + R * B) - C * A) + D[I] * X[I]) * (A - B)
end;

procedure Again; far;
begin
  Inc(Errors);
  I := 2;
  WriteLn(ExitCode, ' ', Deep(1.5, Errors):0:12);
  ErrorAddr := nil; ExitCode := 0;
  if Errors = 10 then Exit;
  ExitProc := @Again;
  I := 5;
  if Odd(Errors) then
    X[1] := ((D[I] + S * R) + D[1] * D[2]) + X[2] * X[3]
  else
    X[1] := ((D[1] / (D[2] - D[2]) + S * R) + D[1] * D[2]) + X[2] * X[3]
end;

begin
  S := 0.75; R := 1.25; C := 7; Errors := 0;
  for I := 1 to 4 do begin D[I] := I / 4; X[I] := I / 3 end;
  for I := 1 to 4 do
  begin
    WriteLn(Deep(D[I], X[I]):0:12);
    X[Round(D[I] * 4)] := ((Exp(D[I] * S) + X[I] * R) - Sqrt(D[I]) * C) + X[I] / D[I];
    D[Trunc(Exp(D[I] - D[I]) * I + 0.5)] := X[I] * X[I] - D[I] * 0.1;
    WriteLn(X[I]:0:12, ' ', D[I]:0:10)
  end;
  ExitProc := @Again
end.
