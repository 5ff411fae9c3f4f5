{ INT 21h's character and line input, from redirected input. }
uses Dos;
var r: Registers; line: record room: Byte; text: string[20] end;
procedure Call(ah, dl: Byte);
begin r.AH := ah; r.DL := dl; MsDos(r); WriteLn('<', r.AL, '>'); Flush(Output) end;
begin
  Call($0B, 0); Call(1, 0); Call(7, 0); Call(8, 0); Call(6, $FF);
  line.room := 20; r.AH := $0A; r.DS := Seg(line); r.DX := Ofs(line); MsDos(r);
  WriteLn('[', line.text, ']', Ord(line.text[Length(line.text) + 1]));
end.
