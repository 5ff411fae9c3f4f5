{ Jumps out of assembler, into it, and from one asm statement to another. }
procedure Walk(Start: Word);
label Inside, Odd1, Second, Done;
var N: Word;
begin
  N := Start;
  if N = 7 then goto Inside;
  asm
    add N, 100
  Inside:
    test N, 1
    jnz Odd1
    cmp N, 102
    je Second
  end;
  Write('fell ');
  goto Done;
Odd1:
  Write('odd ');
  asm
    inc N
  Second:
    shl N, 1
  end;
  Write('second ');
Done:
  WriteLn(N);
end;

label Again;
var Count: Word;
begin
  Walk(0); Walk(1); Walk(2); Walk(7);
  Count := 3;
Again:
  Write(Count, ' ');
  asm dec Count; jnz Again end;
  WriteLn;
end.
