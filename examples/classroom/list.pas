{ A linked list, and two ways to spoil one:
  a dangling pointer and a leak. }
program List;
type
  Link = ^Node;
  Node = record
    Value: Integer;
    Next: Link
  end;
var
  Head, Gone: Link;
  I: Integer;

procedure Push(var Top: Link; Value: Integer);
var
  Fresh: Link;
begin
  New(Fresh);
  Fresh^.Value := Value;
  Fresh^.Next := Top;
  Top := Fresh
end;

begin
  Head := nil;
  for I := 1 to 5 do
    Push(Head, 10 * I);
  Gone := Head^.Next;
  Head^.Next := Gone^.Next;
  Dispose(Gone);
  Head^.Next^.Next := Head^.Next^.Next^.Next;
  WriteLn(Head^.Value)
end.
