{ A process gets its arguments as they were at its call. Methods and procedure variables make processes too. }
type
  TPoint = record X, Y, Z: Integer end;
  TLetters = set of Char;
  TJob = object
    Slot: Integer;
    constructor Init(ASlot: Integer);
    procedure Run(const Text: string); virtual;
  end;
var
  Lines: array[1..6] of string;
  Name: string;
  Point: TPoint;
  Numbers: array[1..3] of Integer;
  Job: TJob;
  Action: procedure(Slot: Integer; Text: string);
  I: Integer;

constructor TJob.Init(ASlot: Integer); begin Slot := ASlot end;
procedure TJob.Run(const Text: string); begin Lines[Slot] := 'method ' + Text end;
procedure Note(Slot: Integer; Text: string); far; begin Lines[Slot] := Text end;
function Twice(N: Integer): Integer; begin Twice := 2 * N end;

procedure Mixed(Slot: Integer; const P: TPoint; List: array of Integer; Letters: TLetters; R: Real);
begin
  Str(P.X + P.Z + List[High(List)] + Ord('b' in Letters) + R:0:1, Lines[Slot])
end;

begin
  Job.Init(5);
  Action := Note;
  cobegin
    for I := 1 to 2 do
    begin
      Name := Name + Chr(Ord('a') + I);
      Note(I, Name + '!');
      Point.X := I; Point.Z := 10 * I; Numbers[3] := 100 * I;
      Mixed(2 + I, Point, Numbers, [Chr(Ord('a') + I)], Twice(I) / 4)
    end;
    Job.Run(Name);
    Action(Twice(3), 'variable ' + Name);
    Name := 'changed';
    WriteLn('nothing has run: [', Lines[1], ']')
  coend;
  for I := 1 to 6 do WriteLn(Lines[I])
end.
