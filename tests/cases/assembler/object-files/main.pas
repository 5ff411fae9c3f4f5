{ Object files with code, constants and variables, which call Pascal and each other. }
type
  Tally = object Sum: Word; procedure Add(N: Word); end;
  Words = array[0..4] of Word;
const Step: Word = 10;

procedure Notify(Calls: Word); near;
begin
  Write('call ', Calls, ': ');
end;

function Half(N: Word): Word; far;
begin
  Half := N div 2;
end;

{$L counter}
{$L TABLE.OBJ}
function Next: Word; far; external;
function Greeting: string; external;
procedure Tally.Add; external;
procedure Twice; external;
procedure Squares; external;
function Lookup(I: Word): Word; external;

var T: Tally; F: function: Word;
begin
  WriteLn(Next);
  F := Next;
  WriteLn(F);
  T.Add(3); T.Add(4);
  WriteLn(Greeting, ' ', T.Sum, ' ', Words(Addr(Squares)^)[3], ' ', Lookup(4));
end.
