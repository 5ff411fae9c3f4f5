{ Names of every kind, for the asm statement that the target `assembler` puts in body.inc. }
{$G+,N+}
const K = 5; Big = 100000; Letters = 'ab'; T: Word = 7;
type
  R = record X, Y: Integer; Inner: record Z: Byte end end;
  O = object F: Word; constructor Init; procedure M; virtual; end;
var B: Byte; W: Word; L: LongInt; E: Extended; S: string; P: Pointer; A: array[1..4] of R; Fixed: Word absolute $40:$6C;

constructor O.Init; begin end;
procedure O.M; begin end;
procedure NearOne; near; begin end;
procedure FarOne; far; begin end;
procedure Macro; inline($90);

function Test(N: Word; var V; const C: string): Word;
label Away;
var I: Integer; Q: R;
  procedure Nested; begin end;
{$I body.inc}

begin
  Test(1, W, 'c')
end.
