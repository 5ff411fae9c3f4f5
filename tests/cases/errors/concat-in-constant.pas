{ Unlike +, Concat cannot be part of a constant. }
const Plus = 'a' + 'b';
  Joined = Concat('a', 'b');
begin end.
