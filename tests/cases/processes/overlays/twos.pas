{$O+,F+}
unit Twos;
interface
procedure SpellTwo(var Text: string);
implementation

procedure Add(var Text: string); begin Text := Text + 'two ' end;

procedure SpellTwo(var Text: string);
var
  I: Integer;
begin
  for I := 1 to 8 do Add(Text)
end;

end.
