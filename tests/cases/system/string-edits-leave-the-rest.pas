{ The bytes beyond a string's length after Delete, Insert, Copy and Str, and indexes at the limits. }
var s: string[12]; t: string; n: Integer;
procedure Fresh;
begin FillChar(s, SizeOf(s), '.'); s := 'abcdef' end;
procedure Show;
var i: Integer;
begin Write(Length(s):3, ' '); for i := 1 to 12 do Write(s[i]); WriteLn; Fresh end;
begin
  Fresh; n := MaxInt;
  Delete(s, 2, 2); Show; Delete(s, 0, 2); Show; Delete(s, -5, 2); Show; Delete(s, 3, n); Show;
  Delete(s, 3, 300); Show; Delete(s, 256 + 2, 1); Show; Delete(s, 2, -1); Show;
  Insert('XY', s, 3); Show; Insert('XY', s, 300); Show; Insert('XY', s, -4); Show; Insert(s, s, 3); Show;
  Insert('0123456789', s, 4); Show; Insert('XY', s, n); Show;
  s := Copy(s, 3, 2); Show; s := Copy(s, 258, 2); Show; s := Copy(s, 2, 257); Show;
  Str(12:3, s); Show; s := s + s + s; Show;
end.
