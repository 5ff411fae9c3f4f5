{ A block may return from its routine by itself, or give BP the caller's and so leave both. }
function Early(a: Word): LongInt; near;
var s: string;
begin
  s := 'abc';
  if a > 5 then asm mov ax, a; mov dx, 1; mov sp, bp; pop bp; retn 2 end;
  Early := Length(s)
end;
function Half(a: Integer): ShortInt; far;
begin
  asm mov ax, a; sar ax, 1; mov ah, 77; mov sp, bp; pop bp; retf 2 end
end;
procedure Peek; near;
begin
  asm mov bp, [bp] end
end;
procedure LeaveCaller; near;
var unused: Word;
begin
  asm mov bp, [bp] end
end;
procedure Middle; near;
var i: Integer;
begin
  for i := 1 to 5 do begin Write(i); Peek; if i = 3 then LeaveCaller end;
  WriteLn(' not reached')
end;
function Caller: Word; near; assembler;
asm pop ax; push ax end;
var i: Integer; first, second: Word;
begin
  for i := 4 to 7 do WriteLn(Early(i), ' ', Half(-i * 10));
  Middle; WriteLn;
  first := Caller; second := Caller;
  WriteLn(second > first, ' ', second - first < 20)
end.
