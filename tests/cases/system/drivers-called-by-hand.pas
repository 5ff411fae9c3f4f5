{ A program may call a text file's own driver, as one that chains to it does. }
uses Dos;
type Driver = function(var F: TextRec): Integer;
var T: Text; Old: Driver; S: string;

function Closing(var F: TextRec): Integer; far;
begin Write('closing '); Closing := Old(F) end;

begin
  Assign(T, 'DATA'); Rewrite(T); WriteLn(T, 'kept');
  @Old := TextRec(T).CloseFunc; TextRec(T).CloseFunc := @Closing;
  Close(T);
  Reset(T); ReadLn(T, S); Close(T); WriteLn(S)
end.
