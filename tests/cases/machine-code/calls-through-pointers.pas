{ A procedure variable may lead to any bytes, and they may be changed between calls. }
{$N+}
type Bytes = array[0..15] of Byte;
const
  Code: array[0..12] of Byte = ($55, $89, $E5, $8B, $46, $06, $05, 1, 0, $5D, $CA, 2, 0);
  One: array[0..2] of Byte = ($D9, $E8, $CB);
  Goodbye: array[0..6] of Byte = ($B2, Ord('!'), $B4, 2, $CD, $21, $CB);
var
  f: function(x: Integer): Integer; g: function: Double; heap: ^Bytes; i: Integer;
function Total(values: array of Integer): Integer;
var i, sum: Integer;
begin
  sum := 0;
  for i := 0 to High(values) do Inc(sum, f(values[i]));
  Total := sum
end;
procedure Local;
var copy: Bytes;
begin
  Move(Code, copy, SizeOf(Code)); copy[7] := 50;
  @f := @copy; WriteLn(f(1))
end;
const Some: array[1..3] of Integer = (10, 20, 30);
begin
  @f := @Code;
  for i := 1 to 3 do begin Code[7] := i; WriteLn(f(-100), ' ', 1 + f(f(5))) end;
  New(heap); Move(Code, heap^, SizeOf(Code)); @f := heap;
  heap^[6] := $2D;
  WriteLn(Total(Some));
  Local;
  @g := @One; WriteLn(g + g:0:1);
  Flush(Output); ExitProc := @Goodbye
end.
