{ SetJmp and LongJmp as assembler routines, as macros, and by patching a frame. }
{$F+}
type Jump = record sp_, bp_: Word; at: Pointer end;
var j: Jump; n, r: Integer;
function SetJmp(var b: Jump): Integer; assembler;
asm
  les di, b
  lea ax, [bp + 10]; stosw
  mov ax, [bp]; stosw
  mov ax, [bp + 2]; stosw
  mov ax, [bp + 4]; stosw
  xor ax, ax
end;
procedure LongJmp(var b: Jump; value: Integer); assembler;
asm
  les di, b
  mov ax, value
  mov sp, es:[di]
  mov bp, es:[di + 2]
  jmp dword ptr es:[di + 4]
end;
procedure Mark_(var b: Jump);
  inline($5F/$07/$26/$89/$25/$26/$89/$6D/$02/$E8/0/0/$58/$05/$0C/0/$26/$89/$45/$04/$26/$8C/$4D/$06);
procedure Dive(depth: Integer);
var s: string[20];
  procedure Inner;
  begin
    s := s + '!';
    if depth = 0 then LongJmp(j, -n) else Dive(depth - 1);
    WriteLn('not reached')
  end;
begin
  s := 'x'; Inner
end;
procedure Patched(var b: Jump);
begin
  asm
    les di, b
    mov ax, es:[di + 2]; mov [bp], ax
    mov ax, es:[di + 4]; mov [bp + 2], ax
    mov ax, es:[di + 6]; mov [bp + 4], ax
  end
end;
procedure Remember(var b: Jump);
begin
  asm
    les di, b
    mov ax, [bp]; mov es:[di + 2], ax
    mov ax, [bp + 2]; mov es:[di + 4], ax
    mov ax, [bp + 4]; mov es:[di + 6], ax
  end
end;
procedure Try(k: Integer);
var mine: Integer;
  procedure Show; begin WriteLn('mine ', mine, ' ', k) end;
begin
  mine := 0;
  r := SetJmp(j);
  Inc(mine, 10); Inc(n);
  WriteLn(r);
  if n < 3 then Dive(4);
  Show;
  Mark_(j);
  Inc(n); Inc(mine);
  if n < 6 then Dive(2);
  Show;
  Remember(j);
  Inc(n); Inc(mine);
  if n < 9 then Patched(j);
  Show
end;
begin
  Try(7);
  WriteLn(n)
end.
