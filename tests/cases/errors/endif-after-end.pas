{ A conditional must end before the program does. }
{$IFDEF VER70}
begin
end.
{$ENDIF}
