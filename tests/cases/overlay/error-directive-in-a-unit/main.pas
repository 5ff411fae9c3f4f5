{ Only the program may name an overlay. }
uses U;
begin
end.
