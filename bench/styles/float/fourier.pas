{ Double and Extended under $N+: a fast Fourier transform, and a series. }
{$N+}
program Fourier;
const N = 1024;
type TComplex = record Re, Im: Double end;
var Wave: array[0..N - 1] of TComplex; I: Integer; Scale, Pass: LongInt; Series: Extended;

procedure Times(A, B: TComplex; var C: TComplex);
begin
  C.Re := A.Re * B.Re - A.Im * B.Im; C.Im := A.Re * B.Im + A.Im * B.Re
end;

procedure Transform;
var Half, Start, K: Integer; Turn, W, T: TComplex;
begin
  Half := N div 2;
  while Half > 0 do
  begin
    Turn.Re := Cos(Pi / Half); Turn.Im := -Sin(Pi / Half); Start := 0;
    while Start < N do
    begin
      W.Re := 1; W.Im := 0;
      for K := Start to Start + Half - 1 do
      begin
        T.Re := Wave[K].Re - Wave[K + Half].Re; T.Im := Wave[K].Im - Wave[K + Half].Im;
        Wave[K].Re := Wave[K].Re + Wave[K + Half].Re; Wave[K].Im := Wave[K].Im + Wave[K + Half].Im;
        Times(T, W, Wave[K + Half]); Times(W, Turn, W)
      end;
      Inc(Start, 2 * Half)
    end;
    Half := Half div 2
  end
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    for I := 0 to N - 1 do begin Wave[I].Re := I mod 17; Wave[I].Im := 0 end;
    Transform;
    Series := 0;
    for I := 1 to 2000 do Series := Series + 1 / (LongInt(I) * I)
  end;
  WriteLn(Wave[1].Re:0:4, ' ', Wave[5].Im:0:4, ' ', Series:0:10)
end.
