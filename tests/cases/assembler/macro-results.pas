{ Macros of each kind of result, in the middle of expressions. }
function Same(R: Real): Real; inline($58/$5B/$5A);
function Join(High, Low: Word): LongInt; inline($58/$5A);
function Negative(I: Integer): ShortInt; inline($58/$F6/$D8);
function Letter(C: Char): string;
  inline($58/$89/$E3/$36/$C4/$3F/$88/$C4/$B0/$01/$AB); { the address of the result stays on the stack }
var Before, After: Word; S: string;
begin
  Before := SPtr;
  WriteLn(Same(1.5) + Same(2.25):0:2, ' ', Join(1, 2) - Join(0, Negative(-3)), ' ', Negative(5));
  S := Letter('a') + Letter('b');
  After := SPtr;
  WriteLn(S, ' ', After = Before);
end.
