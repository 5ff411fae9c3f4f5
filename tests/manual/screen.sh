# shellcheck shell=bash
# What docs/screen.md takes the reader to have.
cat >menu.pas <<'PASCAL'
uses Crt;
var Name: string;
begin
  ReadLn(Name);
  ClrScr;
  Write('Hello, ', Name);
  while ReadKey <> #27 do
end.
PASCAL
{ echo 'Hello, Ann' && printf '\n%.0s' {1..24}; } >expected.txt
