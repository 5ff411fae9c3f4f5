{ In the manner of Pascal-FC: an export list, qualified calls, process types, and a program named after its monitor. }
program Room;

monitor Room;
export Read, EndRead, Write, EndWrite;
var
  Readers: Integer;
  Busy: Boolean;
  MayRead, MayWrite: condition;

  procedure Read;
  begin
    if Busy or not empty(MayWrite) then delay(MayRead);
    Readers := Readers + 1;
    resume(MayRead)
  end;

  procedure EndRead;
  begin
    Readers := Readers - 1;
    if Readers = 0 then resume(MayWrite)
  end;

  procedure Write;
  begin
    if Busy or (Readers > 0) then delay(MayWrite);
    Busy := True
  end;

  procedure EndWrite;
  begin
    Busy := False;
    if empty(MayRead) then resume(MayWrite) else resume(MayRead)
  end;

begin
  Busy := False
end;

var
  Left, Right, I: Integer;

process type Reader(Times: Integer);
begin
  repeat
    Room.Read;
    assert(Left = Right, 'a reader saw half a change');
    EndRead;
    Times := Times - 1;
    if Times = 0 then Exit else null
  forever
end;

process type Writer;
begin
  Room.Write;
  Left := Left + 1;
  Right := Right + 1;
  Room.EndWrite
end;

var
  Readers: array[1..2] of Reader;
  First, Second: Writer;

begin
  cobegin
    for I := 1 to 2 do Readers[I](I);
    First;
    Second
  coend;
  Write(Left, ' ');
  WriteLn(Right)
end.
