{ An assembler constructor still allocates its object and sets the VMT link, and a destructor frees it. }
type
  PCell = ^Cell;
  Cell = object
    Value: Word;
    constructor Init(const Name: string);
    destructor Done; virtual;
  end;
var Last: Word;

constructor Cell.Init(const Name: string); assembler;
asm
  les di, Name
  mov al, es:[di]
  cbw
  les di, Self
  mov es:[di].Value, ax
end;

destructor Cell.Done; assembler;
asm
  les di, Self
  mov ax, es:[di].Value
  mov Last, ax
end;

var P: PCell; Free: LongInt;
begin
  Free := MemAvail;
  New(P, Init('seven!!'));
  WriteLn(P^.Value, ' ', SizeOf(P^), ' ', Free - MemAvail);
  Dispose(P, Done);
  WriteLn(Last, ' ', Free - MemAvail);
end.
