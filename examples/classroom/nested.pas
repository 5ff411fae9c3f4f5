{ Inner calls Add, which is one level further
  out. The display changes with the call. }
program Nested;

procedure Outer;
var
  Sum: Integer;

  procedure Add(N: Integer);
  begin
    Sum := Sum + N
  end;

  procedure Middle;
  var
    Sum: Integer; { hides Outer's }

    procedure Inner;
    begin
      Add(Sum)
    end;

  begin
    Sum := 5;
    Inner
  end;

begin
  Sum := 10;
  Middle;
  WriteLn(Sum)
end;

begin
  Outer
end.
