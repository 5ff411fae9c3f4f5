{ The PSP's table follows the handles, and shows that input and output are redirected. }
uses Dos;
var F, G: file; R: Registers;

procedure Show;
var I: Integer;
begin
  for I := 0 to 9 do Write(Mem[PrefixSeg:$18 + I]:4);
  WriteLn
end;

begin
  Show;
  Assign(F, 'A'); Rewrite(F); Show;
  Assign(G, 'A'); Reset(G); Show;
  R.AH := $45; R.BX := FileRec(F).Handle; MsDos(R); Show;
  Close(F); Show;
  Assign(F, 'CON'); Reset(F); Show;
  R.AH := $46; R.BX := 2; R.CX := FileRec(G).Handle; MsDos(R); Show
end.
