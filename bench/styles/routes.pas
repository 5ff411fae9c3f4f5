{ Adjacency lists on the heap and a binary heap of records: Dijkstra's shortest paths. }
program Routes;
uses Dice;
const Towns = 1000;
type
  PRoad = ^TRoad;
  TRoad = record Target, Miles: Integer; Next: PRoad end;
  TEntry = record Town: Integer; Far: LongInt end;
var Roads: array[1..Towns] of PRoad; Nearest: array[1..Towns] of LongInt; Queue: array[1..6000] of TEntry;
  Waiting, I, J: Integer; Road: PRoad; Scale, Pass: LongInt;

procedure Push(T: Integer; D: LongInt);
var At: Integer;
begin
  Inc(Waiting); At := Waiting;
  while (At > 1) and (Queue[At div 2].Far > D) do begin Queue[At] := Queue[At div 2]; At := At div 2 end;
  with Queue[At] do begin Town := T; Far := D end
end;

procedure Pop(var First: TEntry);
var At, Child: Integer; Last: TEntry;
begin
  First := Queue[1]; Last := Queue[Waiting]; Dec(Waiting); At := 1;
  repeat
    Child := 2 * At;
    if (Child < Waiting) and (Queue[Child + 1].Far < Queue[Child].Far) then Inc(Child);
    if (Child > Waiting) or (Queue[Child].Far >= Last.Far) then Break;
    Queue[At] := Queue[Child]; At := Child
  until False;
  Queue[At] := Last
end;

procedure Search(Start: Integer);
var E: TEntry; P: PRoad; T: Integer;
begin
  for T := 1 to Towns do Nearest[T] := 1000000;
  Nearest[Start] := 0; Waiting := 0; Push(Start, 0);
  while Waiting > 0 do
  begin
    Pop(E);
    if E.Far = Nearest[E.Town] then
    begin
      P := Roads[E.Town];
      while P <> nil do
        with P^ do
        begin
          if E.Far + Miles < Nearest[Target] then begin Nearest[Target] := E.Far + Miles; Push(Target, Nearest[Target]) end;
          P := Next
        end
    end
  end
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    for I := 1 to Towns do
    begin
      Roads[I] := nil;
      for J := 1 to 5 do
      begin
        New(Road); Road^.Target := 1 + Rand(Towns); Road^.Miles := 1 + Rand(99); Road^.Next := Roads[I]; Roads[I] := Road
      end
    end;
    for I := 1 to 5 do begin Search(1 + Rand(Towns)); Mix(Nearest[I]) end;
    for I := 1 to Towns do
      while Roads[I] <> nil do begin Road := Roads[I]; Roads[I] := Road^.Next; Dispose(Road) end
  end;
  WriteLn(Check)
end.
