{ Objects made and destroyed by the thousand: expression trees are built, evaluated, counted and freed. }
program Formula;
uses Dice;
type
  PTerm = ^TTerm;
  TTerm = object
    constructor Init;
    destructor Done; virtual;
    function Value(X: LongInt): LongInt; virtual;
    function Nodes: Integer; virtual;
  end;
  PNumber = ^TNumber;
  TNumber = object(TTerm)
    N: Integer;
    constructor Init(AN: Integer);
    function Value(X: LongInt): LongInt; virtual;
  end;
  PSum = ^TSum;
  TSum = object(TTerm)
    Left, Right: PTerm;
    constructor Init(L, R: PTerm);
    destructor Done; virtual;
    function Value(X: LongInt): LongInt; virtual;
    function Nodes: Integer; virtual;
  end;
  PProduct = ^TProduct;
  TProduct = object(TSum)
    function Value(X: LongInt): LongInt; virtual;
  end;
var Term: PTerm; Scale, Pass: LongInt; X: Integer;

constructor TTerm.Init; begin end;
destructor TTerm.Done; begin end;
function TTerm.Value(X: LongInt): LongInt; begin Value := X end;
function TTerm.Nodes: Integer; begin Nodes := 1 end;
constructor TNumber.Init(AN: Integer); begin inherited Init; N := AN end;
function TNumber.Value(X: LongInt): LongInt; begin Value := N end;
constructor TSum.Init(L, R: PTerm); begin inherited Init; Left := L; Right := R end;
destructor TSum.Done; begin Dispose(Left, Done); Dispose(Right, Done); inherited Done end;
function TSum.Value(X: LongInt): LongInt; begin Value := (Left^.Value(X) + Right^.Value(X)) and 8191 end;
function TSum.Nodes: Integer; begin Nodes := 1 + Left^.Nodes + Right^.Nodes end;
function TProduct.Value(X: LongInt): LongInt; begin Value := (Left^.Value(X) * Right^.Value(X)) and 8191 end;

function Grow(Depth: Integer): PTerm;
var L, R: PTerm;
begin
  if Depth = 0 then
    if Rand(2) = 0 then Grow := New(PTerm, Init) else Grow := New(PNumber, Init(Rand(100)))
  else
  begin
    L := Grow(Depth - 1); R := Grow(Depth - 1);
    if Rand(3) = 0 then Grow := New(PProduct, Init(L, R)) else Grow := New(PSum, Init(L, R))
  end
end;

begin
  ReadLn(Scale);
  for Pass := 1 to Scale do
  begin
    Term := Grow(9);
    for X := 1 to 20 do Mix(Term^.Value(X));
    Mix(Term^.Nodes);
    Dispose(Term, Done)
  end;
  WriteLn(Check)
end.
