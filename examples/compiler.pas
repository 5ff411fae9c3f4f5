{ A compiler for a small language, and the stack machine that runs its output.

    program    = statements "."
    statements = statement, perhaps with more after semicolons
    statement  = NAME "=" expression | "print" expression
               | "if" expression "then" statements ["else" statements] "end"
               | "while" expression "do" statements "end"

  It reads the program from standard input. With the argument "list" it shows the code too. }
program Compiler;

const
  MaxCode = 2000;
  MaxNames = 100;
  MaxStack = 100;

type
  Token = (tName, tNumber, tSymbol, tPrint, tIf, tThen, tElse, tWhile, tDo, tEnd);
  Operation = (oPush, oLoad, oStore, oAdd, oSub, oMul, oDiv, oMod, oLess, oMore, oEqual, oJump, oUnless, oPrint, oStop);
  Name = string[16];

const
  Keywords: array[tPrint..tEnd] of Name = ('print', 'if', 'then', 'else', 'while', 'do', 'end');
  Mnemonics: array[Operation] of string[6] = ('push', 'load', 'store', 'add', 'sub', 'mul', 'div', 'mod', 'less',
    'more', 'equal', 'jump', 'unless', 'print', 'stop');
  Signs: array[oAdd..oEqual] of Char = '+-*/%<>=';

var
  Code: array[0..MaxCode] of record Op: Operation; Operand: LongInt end;
  Names: array[1..MaxNames] of Name;
  CodeSize, NameCount, Line, Nesting: Integer;
  Ahead: Char;
  Kind: Token;
  Spelling: Name;
  Number: LongInt;

procedure Stop(const Reason: string);
begin
  WriteLn('line ', Line, ': ', Reason);
  Halt(1)
end;

procedure NextChar;
begin
  if Ahead = #10 then Inc(Line);
  if Eof then Ahead := #26 else Read(Ahead)
end;

procedure Take;
begin
  Spelling := Spelling + Ahead;
  NextChar
end;

procedure NextToken;
var
  Keyword: Token;
  Error: Integer;
begin
  while Ahead in [#9, #10, #13, ' '] do NextChar;
  Spelling := '';
  case Ahead of
    'a'..'z':
      begin
        while Ahead in ['a'..'z', '0'..'9'] do Take;
        Kind := tName;
        for Keyword := tPrint to tEnd do
          if Spelling = Keywords[Keyword] then Kind := Keyword
      end;
    '0'..'9':
      begin
        while Ahead in ['0'..'9'] do Take;
        Kind := tNumber;
        Val(Spelling, Number, Error);
        if Error <> 0 then Stop('the number is too large')
      end;
  else
    Kind := tSymbol;
    Take
  end
end;

function Accept(const Wanted: Name): Boolean;
begin
  Accept := Spelling = Wanted;
  if Spelling = Wanted then NextToken
end;

procedure Expect(const Wanted: Name);
begin
  if not Accept(Wanted) then Stop('"' + Wanted + '" was expected')
end;

procedure Emit(Op: Operation; Operand: LongInt);
begin
  if CodeSize > MaxCode then Stop('the program is too long');
  Code[CodeSize].Op := Op;
  Code[CodeSize].Operand := Operand;
  Inc(CodeSize)
end;

{ Takes a name, and returns the number of its variable. }
function Variable: Integer;
var
  I: Integer;
begin
  if Kind <> tName then Stop('a name was expected');
  I := 1;
  while (I <= NameCount) and (Names[I] <> Spelling) do Inc(I);
  if I > MaxNames then Stop('there are too many names');
  if I > NameCount then NameCount := I;
  Names[I] := Spelling;
  Variable := I;
  NextToken
end;

{ Level 0 is a comparison, 1 a sum, 2 a product and 3 an operand. }
procedure Expression(Level: Integer);
const
  First: array[0..2] of Operation = (oLess, oAdd, oMul);
  Last: array[0..2] of Operation = (oEqual, oSub, oMod);
var
  Op: Operation;
begin
  Inc(Nesting);
  if Nesting > MaxStack then Stop('the expression is too deep');
  if Level < 3 then
  begin
    Expression(Level + 1);
    Op := First[Level];
    while Op <= Last[Level] do
      if Accept(Signs[Op]) then
      begin
        Expression(Level + 1);
        Emit(Op, 0);
        Op := First[Level]
      end
      else
        Inc(Op)
  end
  else if Kind = tNumber then
  begin
    Emit(oPush, Number);
    NextToken
  end
  else if Accept('(') then
  begin
    Expression(0);
    Expect(')')
  end
  else
    Emit(oLoad, Variable);
  Dec(Nesting)
end;

{ Compiles a test, and returns the jump that is taken if it fails. }
function Condition(const Keyword: Name): Integer;
begin
  Expression(0);
  Expect(Keyword);
  Condition := CodeSize;
  Emit(oUnless, 0)
end;

procedure Statements;
var
  Start, Jump: Integer;
begin
  repeat
    Start := CodeSize;
    if Accept('print') then
    begin
      Expression(0);
      Emit(oPrint, 0)
    end
    else if Accept('if') then
    begin
      Jump := Condition('then');
      Statements;
      if Accept('else') then
      begin
        Code[Jump].Operand := CodeSize + 1;
        Jump := CodeSize;
        Emit(oJump, 0);
        Statements
      end;
      Expect('end');
      Code[Jump].Operand := CodeSize
    end
    else if Accept('while') then
    begin
      Jump := Condition('do');
      Statements;
      Expect('end');
      Emit(oJump, Start);
      Code[Jump].Operand := CodeSize
    end
    else
    begin
      Start := Variable;
      Expect('=');
      Expression(0);
      Emit(oStore, Start)
    end
  until not Accept(';')
end;

procedure List;
var
  At: Integer;
begin
  for At := 0 to CodeSize - 1 do
    with Code[At] do
    begin
      Write(At:4, '  ', Mnemonics[Op]);
      if Op in [oLoad, oStore] then Write(' ', Names[Operand]);
      if Op in [oPush, oJump, oUnless] then Write(' ', Operand);
      WriteLn
    end
end;

function Compute(Op: Operation; A, B: LongInt): LongInt;
begin
  case Op of
    oAdd: Compute := A + B;
    oSub: Compute := A - B;
    oMul: Compute := A * B;
    oDiv: Compute := A div B;
    oMod: Compute := A mod B;
    oLess: Compute := Ord(A < B);
    oMore: Compute := Ord(A > B);
    oEqual: Compute := Ord(A = B)
  end
end;

procedure Run;
var
  Values: array[1..MaxNames] of LongInt;
  Stack: array[1..MaxStack] of LongInt;
  At, Top: Integer;
begin
  FillChar(Values, SizeOf(Values), 0);
  At := 0;
  Top := 0;
  while Code[At].Op <> oStop do
    with Code[At] do
    begin
      Inc(At);
      case Op of
        oPush: Stack[Top + 1] := Operand;
        oLoad: Stack[Top + 1] := Values[Operand];
        oStore: Values[Operand] := Stack[Top];
        oJump: At := Operand;
        oUnless: if Stack[Top] = 0 then At := Operand;
        oPrint: WriteLn(Stack[Top]);
      else
        Stack[Top - 1] := Compute(Op, Stack[Top - 1], Stack[Top])
      end;
      if Op in [oPush, oLoad] then Inc(Top) else if Op <> oJump then Dec(Top)
    end
end;

begin
  Line := 1;
  Ahead := ' ';
  NextToken;
  Statements;
  Expect('.');
  Emit(oStop, 0);
  if ParamStr(1) = 'list' then List;
  Run
end.
