unit Other;
{$O+,F+}
interface
type Letters = set of Char;
function Wipe: Integer;
procedure Show(const s: string; n: Integer; const l: Letters);
implementation
uses Overlay;
function Wipe: Integer;
begin
  OvrClearBuf;
  Wipe := 7
end;
procedure Show(const s: string; n: Integer; const l: Letters);
begin
  WriteLn(s, ' ', n, ' ', 'q' in l, ' ', 'z' in l, ' and a literal that is long enough to cover those of the caller')
end;
end.
