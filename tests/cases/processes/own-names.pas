{ None of the words for processes is reserved: a TP7 program may declare them all. }
program monitor;

const
  atomic = 3;
  export: Integer = 4;
type
  link = ^semaphore;
  semaphore = record next: link; condition: Integer end;
  processid = (cobegin, coend, forever, null);
  binarysem = object
    clock: Integer;
    procedure signal;
  end;
var
  process, start: Integer;
  p, v: link;
  box: binarysem;
  item: record empty, yield: Boolean end;

procedure binarysem.signal;
begin
  Inc(clock)
end;

procedure wait(priority: Integer);
begin
  WriteLn('wait ', priority)
end;

function assert(sleep: Integer): Integer;
begin
  assert := sleep + atomic
end;

procedure which_proc;
var
  coend, forever: Integer;
begin
  coend := 0;
  repeat
    forever := coend;
    coend := forever + 1
  until coend = 3;
  WriteLn(coend, ' ', forever)
end;

begin
  process := Ord(forever);
  start := assert(export);
  New(p);
  p^.condition := 7;
  v := p;
  wait(process + start + v^.condition);
  box.signal;
  with item do
  begin
    empty := True;
    yield := not empty;
    WriteLn(empty, ' ', yield, ' ', box.clock, ' ', SizeOf(semaphore), ' ', Ord(cobegin) + Ord(null))
  end;
  which_proc
end.
