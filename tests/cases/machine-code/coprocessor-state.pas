{ Packed decimals, and saving and restoring the coprocessor, as interrupt handlers do. }
{$N+,G+}
const Digits: array[0..9] of Byte = ($89, $67, $45, $23, $01, 0, 0, 0, 0, $80);
var State: record Control, Status, Tags: Word; Rest: array[1..4] of Word; Stack: array[0..7] of Extended end;
  Copied: array[0..9] of Byte; A, B: Extended; I: Integer; Small: array[1..7] of Word;
begin
  asm fbld tbyte ptr Digits; fld st(0); fstp A; fchs; fbstp tbyte ptr Copied; fwait end;
  Write(A:0:0);
  for I := 0 to 9 do Write(' ', Copied[I]);
  WriteLn;
  asm
    fld1; fldpi; fsave State; fwait
    frstor State; fstp A; fstp B; fwait
  end;
  WriteLn(State.Status shr 11 and 7, ' ', State.Tags, State.Stack[0]:12:9, State.Stack[1]:4:1);
  WriteLn(A:12:9, B:4:1);
  asm fldpi; fldpi; fstenv Small; fldenv Small; fdivp st(1), st; fstp A; fwait end;
  WriteLn(Small[2] shr 11 and 7, A:4:1)
end.
