unit Sums;
{$F+}
interface
function Add(a, b: LongInt): LongInt;
function Third(x: Real): Real;
function Twice(s: string): string;
implementation
uses Overlay;
function Add(a, b: LongInt): LongInt; begin OvrClearBuf; Add := a + b end;
function Third(x: Real): Real; begin OvrClearBuf; Third := x / 3 end;
function Twice(s: string): string; begin OvrClearBuf; Twice := s + s end;
end.
