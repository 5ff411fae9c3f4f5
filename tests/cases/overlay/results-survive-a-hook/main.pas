{ Integer results and pushed arguments survive a reload on return, even one that runs a Pascal function. }
{$F+}
uses Overlay, Caller, Other;
{$O Caller} {$O Other}
const numbers: array[1..3] of Integer = (10, 20, 30);
var standard: OvrReadFunc; reads: Integer;
function Counting(stub: Word): Integer;
begin
  Inc(reads);
  Counting := standard(stub)
end;
begin
  OvrInit('MAIN.OVR');
  standard := OvrReadBuf; OvrReadBuf := Counting;
  Run(numbers);
  WriteLn(reads, ' ', OvrLoadCount, ' ', OvrTrapCount)
end.
