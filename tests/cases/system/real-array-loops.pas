{ Loops that native code runs on four Reals at once: every length, overlap, zero and error. }
{$R-,N-}
program RealArrayLoops;
type
  TRow = array[0..23] of Real;
  PRow = ^TRow;
var
  A, B: TRow;
  Grid: array[0..9, 0..9] of Real;
  Heap: PRow;
  I, Count, Shift: Integer;
  Factor: Real;
  Check: LongInt;

procedure Absorb(var Data; Size: Word);
var Bytes: array[1..1000] of Byte absolute Data; K: Word;
begin
  for K := 1 to Size do Check := (Check * 31 + Bytes[K]) mod 1000003
end;

procedure Fill;
var K: Integer;
begin
  for K := 0 to 23 do
  begin
    A[K] := (Random - 0.5) * (LongInt(1) shl Random(30));
    B[K] := (Random + 0.01) / (LongInt(1) shl Random(30));
    if Random(8) = 0 then A[K] := 0
  end
end;

procedure Show(Title: string);
begin
  Absorb(A, SizeOf(A)); Absorb(B, SizeOf(B));
  WriteLn(Title, ' ', Check, ' ', I)
end;

procedure Combine(var Target, Source: TRow; Last: Integer);
var K: Integer;
begin
  for K := 0 to Last do Target[K] := Target[K] - Factor * Source[K]
end;

procedure Last; far;
begin
  Show('stopped');
  WriteLn(ExitCode);
  ErrorAddr := nil; ExitCode := 0
end;

begin
  Check := 0; Factor := 0.3;
  for Count := 0 to 200 do
  begin
    Fill;
    for I := 0 to Count mod 12 do A[I] := A[I] + B[I];
    for I := 1 to Count mod 23 do A[I] := 3 * A[I] - Sqr(B[I - 1]) / 4;
    for I := 2 to 20 do A[I] := -Abs(A[I]) / B[23 - I] * (I - 7);
    Absorb(A, SizeOf(A))
  end;
  Show('lengths');
  for Shift := -5 to 5 do
  begin
    Fill;
    for I := 5 to 18 do A[I] := A[I + Shift] * 0.5 + B[I];
    for I := 5 to 18 do B[I] := B[I] / B[10 + Shift];
    for I := 0 to 11 do B[I + 6 + Shift] := B[2 * I] + 1;
    Combine(PRow(@A[5 + Shift])^, PRow(@A[5])^, 12);
    Show('overlap')
  end;
  for Count := 0 to 9 do
    for I := 0 to 9 do Grid[Count, I] := 1 / (Count + 2 * I + 1);
  for Count := 0 to 9 do
    for I := 0 to 9 do Grid[Count, I] := Grid[I, Count] * 2.5 - Grid[Count, Count];
  Absorb(Grid, SizeOf(Grid));
  New(Heap);
  for I := 0 to 23 do Heap^[I] := B[I] * 1e-30;
  for I := 0 to 23 do B[I] := Heap^[I] * -1e-6 * 1e20;
  Show('underflow');
  for I := 0 to 23 do A[I] := (B[I] - B[I]) * -3;
  Show('zeros');
  ExitProc := @Last;
  for I := 0 to 23 do B[I] := 1e30 * I;
  for I := 0 to 23 do A[I] := B[I] * 1.6e7 - B[I] * 1.5e7
end.
