{$O+,F+}
unit Squares;

interface

function Square(N: Byte): Word;

implementation

var
  Table: array[Byte] of Word; { an overlay's variables are resident }
  I: Word;

function Square(N: Byte): Word;
begin
  Square := Table[N]
end;

begin
  for I := 0 to 255 do Table[I] := I * I
end.
