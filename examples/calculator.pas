{ Reads formulas in x, one to a line, and prints each with its derivative and their values at x = 2.
  It shows objects, virtual methods and a recursive-descent parser.
  Usage: echo 'x * x + 1 / x' | mpa calculator.pas }
program Calculator;

type
  PFormula = ^TFormula;
  TFormula = object { the variable x }
    constructor Init;
    function Value(X: Real): Real; virtual;
    function Derivative: PFormula; virtual;
    procedure Print; virtual;
  end;

  PNumber = ^TNumber;
  TNumber = object(TFormula)
    Amount: LongInt;
    constructor Init(AnAmount: LongInt);
    function Value(X: Real): Real; virtual;
    function Derivative: PFormula; virtual;
    procedure Print; virtual;
  end;

  POperation = ^TOperation;
  TOperation = object(TFormula)
    Left, Right: PFormula;
    Sign: Char;
    constructor Init(ALeft: PFormula; ASign: Char; ARight: PFormula);
    function Value(X: Real): Real; virtual;
    function Derivative: PFormula; virtual;
    procedure Print; virtual;
  end;

function IsNumber(Formula: PFormula; Amount: LongInt): Boolean;
begin
  IsNumber := (TypeOf(Formula^) = TypeOf(TNumber)) and (PNumber(Formula)^.Amount = Amount);
end;

{ Makes an operation, unless a zero or a one makes it needless. }
function Join(Left: PFormula; Sign: Char; Right: PFormula): PFormula;
var
  Neutral: Integer;
begin
  Neutral := Ord(Sign in ['*', '/']);
  if IsNumber(Right, Neutral) or (Sign = '*') and IsNumber(Left, 0) then
    Join := Left
  else if IsNumber(Left, Neutral) and (Sign in ['+', '*']) or (Sign = '*') and IsNumber(Right, 0) then
    Join := Right
  else
    Join := New(POperation, Init(Left, Sign, Right));
end;

constructor TFormula.Init;
begin
end;

function TFormula.Value(X: Real): Real;
begin
  Value := X;
end;

function TFormula.Derivative: PFormula;
begin
  Derivative := New(PNumber, Init(1));
end;

procedure TFormula.Print;
begin
  Write('x');
end;

constructor TNumber.Init(AnAmount: LongInt);
begin
  Amount := AnAmount;
end;

function TNumber.Value(X: Real): Real;
begin
  Value := Amount;
end;

function TNumber.Derivative: PFormula;
begin
  Derivative := New(PNumber, Init(0));
end;

procedure TNumber.Print;
begin
  Write(Amount);
end;

constructor TOperation.Init(ALeft: PFormula; ASign: Char; ARight: PFormula);
begin
  Left := ALeft;
  Sign := ASign;
  Right := ARight;
end;

function TOperation.Value(X: Real): Real;
begin
  case Sign of
    '+': Value := Left^.Value(X) + Right^.Value(X);
    '-': Value := Left^.Value(X) - Right^.Value(X);
    '*': Value := Left^.Value(X) * Right^.Value(X);
  else
    Value := Left^.Value(X) / Right^.Value(X);
  end;
end;

function TOperation.Derivative: PFormula;
var
  OfLeft, OfRight: PFormula;
begin
  OfLeft := Left^.Derivative;
  OfRight := Right^.Derivative;
  case Sign of
    '*': Derivative := Join(Join(OfLeft, '*', Right), '+', Join(Left, '*', OfRight));
    '/': Derivative := Join(Join(Join(OfLeft, '*', Right), '-', Join(Left, '*', OfRight)), '/',
           Join(Right, '*', Right));
  else
    Derivative := Join(OfLeft, Sign, OfRight);
  end;
end;

procedure TOperation.Print;
begin
  Write('(');
  Left^.Print;
  Write(' ', Sign, ' ');
  Right^.Print;
  Write(')');
end;

function Parse(Line: string): PFormula;
const
  Signs: array[1..2] of set of Char = (['+', '-'], ['*', '/']);
var
  At: Integer;

  function Next: Char;
  begin
    while (At <= Length(Line)) and (Line[At] = ' ') do Inc(At);
    if At > Length(Line) then Next := #0 else Next := Line[At];
  end;

  procedure Expect(Wanted: Char);
  begin
    if Next <> Wanted then
    begin
      WriteLn('I cannot read column ', At, ' of ', Line);
      Halt(1);
    end;
    Inc(At);
  end;

  function Level(Rank: Integer): PFormula; forward;

  function Operand: PFormula;
  var
    Amount: LongInt;
  begin
    case Next of
      '0'..'9':
        begin
          Amount := 0;
          while Next in ['0'..'9'] do
          begin
            Amount := 10 * Amount + Ord(Next) - Ord('0');
            Inc(At);
          end;
          Operand := New(PNumber, Init(Amount));
        end;
      '(':
        begin
          Expect('(');
          Operand := Level(1);
          Expect(')');
        end;
    else
      Expect('x');
      Operand := New(PFormula, Init);
    end;
  end;

  function Level(Rank: Integer): PFormula;
  var
    Formula: PFormula;
    Sign: Char;
  begin
    if Rank > High(Signs) then
      Formula := Operand
    else
    begin
      Formula := Level(Rank + 1);
      while Next in Signs[Rank] do
      begin
        Sign := Next;
        Inc(At);
        Formula := Join(Formula, Sign, Level(Rank + 1));
      end;
    end;
    Level := Formula;
  end;

begin
  At := 1;
  Parse := Level(1);
  Expect(#0);
end;

procedure Show(const Name: string; Formula: PFormula);
begin
  Write(Name, '(x) = ');
  Formula^.Print;
  WriteLn(', which is ', Formula^.Value(2):0:4, ' at 2');
end;

var
  Line: string;
  Formula: PFormula;
  Start: Pointer;
begin
  while not SeekEof do
  begin
    ReadLn(Line);
    Mark(Start);
    Formula := Parse(Line);
    Show('f', Formula);
    Show('f''', Formula^.Derivative);
    Release(Start);
  end;
end.
