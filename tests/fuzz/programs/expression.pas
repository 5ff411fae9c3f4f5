{ Values of every kind, which the target `expression` looks at from the caller of Stop. }
{$N+}
program Sample;
const K = 300; Hello = 'it''s'; Half = 0.5; Vowels = ['a', 'e'];
type
  Colour = (Red, Green, Blue);
  PNode = ^TNode;
  TNode = record Value: Integer; Next: PNode; case Kind: Colour of Red: (Side: Byte); Green: (Wide: LongInt) end;
  TBase = object X: Integer; constructor Init; procedure Run(var U; const Items: array of Word); virtual; end;
var
  B: Byte; W: Word; L: LongInt; R: Real; D: Double; E: Extended; Co: Comp; C: Char; Ok: Boolean; S: string[9];
  P: Pointer; Z: PChar; Node: TNode; Colours: set of Colour; A: array[1..3] of Word;
  Grid: array[Colour, 'a'..'b'] of ShortInt; Base: TBase; F: Text; Call: procedure; Mode: Byte absolute $40:$49;

procedure Stop; far; begin end;

constructor TBase.Init; begin end;

procedure TBase.Run(var U; const Items: array of Word);
var I: Integer;
  procedure Inner(N: Integer; T: string);
  begin
    with Node.Next^ do Stop
  end;
begin
  I := -32768;
  Inner(I, S)
end;

begin
  B := 255; W := 65535; L := -MaxLongInt - 1; R := 1E38; D := -1E308; E := 1E4932; Co := 1; C := 'c'; Ok := True;
  S := 'text'; P := Ptr($FFFF, $FFFF); Z := 'zero'; Node.Next := @Node; Colours := [Red]; Grid[Red, 'a'] := -1;
  Call := Stop;
  Base.Init;
  Base.Run(F, A)
end.
