{ With a call on the left, a right operand that must be widened is read first, unless the two can be swapped. }
var b: Byte; i: Integer; l: LongInt;
function Short: Integer; begin Inc(b); Inc(i); Inc(l); Short := 100 end;
function Long: LongInt; begin Long := Short end;
procedure Start; begin b := 1; i := 1; l := 1 end;
begin
  Start; Write(Short - b); Start; Write(' ', Short - i); Start; WriteLn(' ', Short + b);
  Start; Write(Long - i); Start; Write(' ', Long - l); Start; WriteLn(' ', Long + i);
  Start; Write(Short shl b); Start; Write(' ', Short shl i); Start; WriteLn(' ', Short div b);
  Start; Write(Long + (l or 8)); Start; Write(' ', Long + l * 3); Start; WriteLn(' ', Long + i * 3);
end.
