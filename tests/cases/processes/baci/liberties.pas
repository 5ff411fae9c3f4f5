// BACI's liberties, with a monitor before the heading.
MONITOR Counter;
VAR total : INTEGER := 40;
  PROCEDURE inc(n : INTEGER); BEGIN total := total + n END;
  FUNCTION value : INTEGER; BEGIN value := total END;
BEGIN END; // of the monitor

PROGRAM lock;
VAR lock, spare : INTEGER := 0;
    done : BINARYSEM := 0;
    letter : CHAR := 'x';

ATOMIC FUNCTION test_and_set(VAR target : INTEGER) : INTEGER;
BEGIN test_and_set := target; target := 1 END;

FUNCTION fresh : INTEGER;
VAR n : INTEGER := 5;
BEGIN n := n + 1; fresh := n END;

PROCESS p(n : INTEGER);
BEGIN
  WHILE test_and_set(lock) DO ;
  spare := spare + fresh;
  lock := 0;
  inc(n)
END;

BEGIN
  COBEGIN p(1); p(1); COEND;
  signal(done);
  WRITELN("it's ", value, " ", spare, letter, done)
END.
