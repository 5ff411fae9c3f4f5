{ A driver that gives one character at a time, and then fails; its answer becomes IOResult. }
{$F+,I-}
type Rec = record
  Handle, Mode, Size, Spare, Position, Last: Word; Buffer: PChar; Open, InOut, Flush, Close: Pointer;
  Rest: array[1..224] of Byte
end;
const Feed: string = '  12 -3.5 tail'#13#10'next line'#13'z'; Next: Integer = 0;
function Give(var f: Rec): Integer;
begin
  Inc(Next); f.Position := 0; f.Last := Ord(Next <= Length(Feed)); f.Buffer[0] := Feed[Next];
  if Next > Length(Feed) + 1 then Give := 77 else Give := 0;
end;
function Nothing(var f: Rec): Integer; begin Nothing := 0 end;
function Refuse(var f: Rec): Integer; begin Refuse := 55 end;
var t: Text; n, code: Integer; r: Real; s: string; c: Char;
begin
  Assign(t, '');
  with Rec(t) do begin Open := @Refuse; InOut := @Give; Close := @Nothing end;
  Reset(t); code := IOResult; WriteLn(code, ' ', Rec(t).Mode);
  Rec(t).Open := @Nothing; Reset(t);
  Read(t, n, r); WriteLn(n, ' ', r:0:1, ' ', SeekEoln(t), ' ', Next);
  ReadLn(t); WriteLn(Next); ReadLn(t, s); WriteLn(s, ' ', Next);
  Read(t, s); WriteLn(s, ' ', Next);
  Read(t, c); code := IOResult; WriteLn(Ord(c), ' ', code);
  Rec(t).InOut := @Refuse; Rewrite(t); Write(t, 'x'); Close(t); code := IOResult; WriteLn(code, ' ', Rec(t).Mode);
end.
