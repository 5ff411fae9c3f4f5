unit Worker;
interface
var Value: Word;
implementation
begin
  asm mov Value, 3 end;
end.
