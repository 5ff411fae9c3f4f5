{ What the target `adapter` debugs: structures, nested routines, two processes, output, and an error at the end. }
program Sample;
type
  PNode = ^TNode;
  TNode = record Value: Integer; Next: PNode end;
  TShape = object Name: string[5]; constructor Init; function Area: Real; virtual; end;
var List: PNode; Grid: array[1..2, 'a'..'b'] of Byte; Shape: TShape; Seen: set of Char; Turn: Semaphore; Total: Word;

constructor TShape.Init; begin Name := 'caf'#130 end;
function TShape.Area: Real; begin Area := 1.5 end;

procedure Push(N: Integer; var Head: PNode);
var Node: PNode;
  procedure Link(const Marks: array of Char);
  begin
    Node^.Next := Head;
    Include(Seen, Marks[0])
  end;
begin
  New(Node);
  Node^.Value := N;
  Link('xy');
  Head := Node;
  if N > 0 then Push(N - 1, Head)
end;

procedure Add(N: Byte);
begin
  Wait(Turn);
  Total := Total + N;
  Grid[N, 'b'] := Total;
  Signal(Turn)
end;

begin
  Shape.Init;
  Push(2, List);
  WriteLn(Shape.Name, Shape.Area, ParamStr(1));
  Turn := 1;
  cobegin Add(1); Add(2) coend;
  WriteLn(Total div List^.Value)
end.
