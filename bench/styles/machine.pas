{ A large case over an enumeration: a stack machine counts the steps of Collatz's sequence. }
program Machine;
uses Dice;
type
  TCode = (Lit, Lod, Sto, Add, Mul, Dvd, Rem, Eql, Lss, Jmp, Jpf, Hlt);
  TOrder = record F: TCode; A: Integer end;
var Code: array[0..99] of TOrder; Stack: array[0..99] of LongInt; Size: Integer; Scale, Pass: LongInt;

procedure Gen(Op: TCode; Operand: Integer);
begin
  with Code[Size] do begin F := Op; A := Operand end;
  Size := Size + 1
end;

procedure Interpret;
var P, T: Integer; I: TOrder;
begin
  P := 0; T := 3;
  repeat
    I := Code[P]; P := P + 1;
    with I do
      case F of
        Lit: begin T := T + 1; Stack[T] := A end;
        Lod: begin T := T + 1; Stack[T] := Stack[A] end;
        Sto: begin Stack[A] := Stack[T]; T := T - 1 end;
        Add: begin T := T - 1; Stack[T] := Stack[T] + Stack[T + 1] end;
        Mul: begin T := T - 1; Stack[T] := Stack[T] * Stack[T + 1] end;
        Dvd: begin T := T - 1; Stack[T] := Stack[T] div Stack[T + 1] end;
        Rem: begin T := T - 1; Stack[T] := Stack[T] mod Stack[T + 1] end;
        Eql: begin T := T - 1; Stack[T] := Ord(Stack[T] = Stack[T + 1]) end;
        Lss: begin T := T - 1; Stack[T] := Ord(Stack[T] < Stack[T + 1]) end;
        Jmp: P := A;
        Jpf: begin if Stack[T] = 0 then P := A; T := T - 1 end
      end
  until I.F = Hlt
end;

begin
  ReadLn(Scale);
  Gen(Lod, 0); Gen(Sto, 1);
  Gen(Lit, 1); Gen(Lod, 1); Gen(Lss, 0); Gen(Jpf, 26);
  Gen(Lod, 2); Gen(Lit, 1); Gen(Add, 0); Gen(Sto, 2);
  Gen(Lod, 1); Gen(Lit, 2); Gen(Rem, 0); Gen(Jpf, 21);
  Gen(Lod, 1); Gen(Lit, 3); Gen(Mul, 0); Gen(Lit, 1); Gen(Add, 0); Gen(Sto, 1); Gen(Jmp, 2);
  Gen(Lod, 1); Gen(Lit, 2); Gen(Dvd, 0); Gen(Sto, 1); Gen(Jmp, 2);
  Gen(Lod, 0); Gen(Lit, -1); Gen(Add, 0); Gen(Sto, 0); Gen(Lod, 0); Gen(Lit, 0); Gen(Eql, 0); Gen(Jpf, 0); Gen(Hlt, 0);
  for Pass := 1 to Scale do
  begin
    Stack[0] := 300 + Rand(100); Stack[2] := 0;
    Interpret;
    Mix(Stack[2])
  end;
  WriteLn(Check)
end.
