{ Ctrl-D and Ctrl-F bring back what the buffer still holds; Ctrl-Z ends the input only under CheckEOF. }
uses Crt, Dos;
var log: Text; s: string;
procedure Ask(keys: string);
var i: Integer; r: Registers;
begin
  for i := 1 to Length(keys) do begin r.AH := 5; r.CX := Ord(keys[i]); Intr($16, r) end;
  ReadLn(s); WriteLn(log, '[', s, '] ', WhereX, ',', WhereY)
end;
begin
  Assign(log, 'RESULT.TXT'); Rewrite(log);
  ClrScr;
  Ask('abcdef'#13); Ask(^D^D'X'^D#13); Ask(^F^S^S#13); Ask('q'^A^F^Z#13);
  Ask('wxyz'^A^F#13); Ask('12345678'^A^F#13);
  CheckEOF := True;
  Ask('ab'^Z); WriteLn(log, Eof);
  Close(log)
end.
