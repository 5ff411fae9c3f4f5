{ Squares has initialisation code, which runs before the main program. So Starter, listed first, starts the manager. }
{$F+}
program Startup;
uses Overlay, Starter, Squares;
{$O Squares}
begin
  WriteLn('Loads before the main program: ', OvrLoadCount);
  WriteLn('12 squared is ', Square(12))
end.
