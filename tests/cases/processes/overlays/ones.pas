{$O+,F+}
unit Ones;
interface
procedure SpellOne(var Text: string);
implementation

procedure Add(var Text: string); begin Text := Text + 'one ' end;

procedure SpellOne(var Text: string);
var
  I: Integer;
begin
  for I := 1 to 8 do Add(Text)
end;

end.
