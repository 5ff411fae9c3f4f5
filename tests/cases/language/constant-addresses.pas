{ Typed constants may hold addresses of globals, routines and strings, and parts of them. }
type Rec = record a, b: Word end; Action = procedure;
var r: Rec;
procedure Hello; far; begin WriteLn('hello') end;
const
  Letters: array[0..5] of Char = 'abcd';
  Rest: PChar = Letters + 2;
  Second: Word = Ofs(r.b); Beyond: Word = Ofs(r) + 4; Code: Word = Seg(Hello);
  Whole: LongInt = LongInt(@r);
  Menu: array[1..2] of record title: PChar; run: Action end = ((title: 'go'; run: Hello), (title: nil; run: nil));
begin
  WriteLn(Rest, ' ', Second - Ofs(r), ' ', Beyond - Ofs(r), ' ', Code = CSeg, ' ', Pointer(Whole) = @r);
  WriteLn(Menu[1].title, ' ', Seg(Menu[1].title^) = DSeg, ' ', Assigned(Menu[2].run));
  Menu[1].run;
end.
