$TITLE What the lexer reads: this isn't Pascal
program tokens(output);
{ closed the other way *)
(* and again }
$SUBTITLE More
const thousand = 1_000; mask = $ff_0F; half = .5; one = 1.; least = -32768; quote = 'it''s';
type link = @node;
     node = record value: integer; next: link end;
var counter_200, tokens: integer;
    string, unit, uses, object, xor, shl, inline: integer;
    a: packed array(.1..5.) of integer;
    p: link;
$PAGE
begin
  counter_400 := 7;
  writeln(counter_200);
  writeln(thousand, ' ', mask, ' ', $7FFF, ' ', least, ' ', quote);
  writeln(half:4:1, one:4:1, 1_0.2_5:6:2, 2e2:6:0, 25E-1:4:1, sqrt(.25):4:1, sqrt(4.):4:1);
  string := 1; unit := 2; uses := 3; object := 4; xor := 5; shl := 6; inline := 7; tokens := 8;
  writeln(string + unit + uses + object + xor + shl + inline + tokens);
  a(.1.) := 3; a(.2 + 1.) := 4;
  writeln(a[1] + a(.a(.1.).));
  new(p); p@.value := 9; p^.next := p;
  writeln(p@.next@.value)
end.
