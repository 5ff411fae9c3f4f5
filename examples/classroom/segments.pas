{ Three segment:offset names for one byte,
  the keyboard's flags. }
program Segments;
var
  A, B, C: ^Byte;
begin
  A := Ptr($0040, $0017);
  B := Ptr($0000, $0417);
  C := Ptr($0041, $0007);
  A^ := 64;
  WriteLn(B^, ' ', C^, ' ', A = B)
end.
