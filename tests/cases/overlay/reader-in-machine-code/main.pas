{ OvrReadBuf is plain machine code, which counts the reads and jumps to the function that was there. }
{$F+}
uses Overlay, Far1;
{$O Far1}
var
  Reads: Word;
  Code: record Increment: Word; Counter: Word; Jump: Byte; Target: Pointer end;
begin
  OvrInit('MAIN.OVR');
  Reads := 0;
  Code.Increment := $06FF; Code.Counter := Ofs(Reads);
  Code.Jump := $EA; Code.Target := @OvrReadBuf;
  @OvrReadBuf := @Code;
  Greet; Greet;
  OvrClearBuf;
  Greet;
  WriteLn(Reads)
end.
