{ Three levels of processes. Each reaches the variables of its ancestors, in their stacks, through the static chain. }
var
  Total: Integer;
  Lock: semaphore;

procedure Trunk(Base: Integer);
var
  Sum: Integer;

  procedure Branch(Step: Integer);
  var
    Leaves: array[1..2] of Integer;

    procedure Leaf(Number: Integer);
    begin
      Leaves[Number] := Base + Step * Number { the deepest line }
    end;

  begin
    cobegin Leaf(1); Leaf(2) coend;
    wait(Lock);
    Sum := Sum + Leaves[1] + Leaves[2];
    signal(Lock)
  end;

begin
  Sum := 0;
  cobegin Branch(1); Branch(10) coend;
  Total := Sum
end;

begin
  Lock := 1;
  cobegin Trunk(100) coend;
  WriteLn(Total)
end.
