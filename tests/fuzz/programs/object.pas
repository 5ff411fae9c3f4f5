{ Links the input of the target `object`. The names are those of tests/cases/assembler/object-files/counter.obj. }
type Tally = object Sum: Word; procedure Add(N: Word); end;
const Step: Word = 10;

procedure Notify(Calls: Word); near; begin end;
function Half(N: Word): Word; far; begin Half := N div 2 end;
function Lookup(I: Word): Word; begin Lookup := I end;
procedure Squares; begin end;

{$L input.obj}
function Next: Word; far; external;
function Greeting: string; external;
procedure Tally.Add; external;
procedure Twice; external;

var T: Tally;
begin
  T.Add(Next);
  WriteLn(Greeting)
end.
