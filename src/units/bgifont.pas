{ The addresses that programs give to RegisterBGIfont. Unit Graph has the fonts themselves built in. }
unit BGIFont;

interface

procedure GothicFontProc;
procedure SansSerifFontProc;
procedure SmallFontProc;
procedure TriplexFontProc;

implementation

procedure GothicFontProc; begin end;
procedure SansSerifFontProc; begin end;
procedure SmallFontProc; begin end;
procedure TriplexFontProc; begin end;

end.
