{ Old programs give each instruction an inline statement of its own, and count the bytes of their jumps. }
procedure Twice; inline($01/$C0);
var Sum: Word;
begin
  inline($B8/>1);   { mov ax, 1 }
  inline($B9/>5);   { mov cx, 5 }
  Twice;
  inline($E2/$FC);  { loop back over the macro }
  inline($A3/Sum);
  WriteLn(Sum);
end.
