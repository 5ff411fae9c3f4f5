{ The program does not use Inner, but Outer's interface makes its name visible. }
uses Outer;
begin
  Greet;
  Inner.Greet;
end.
