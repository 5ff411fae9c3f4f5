type
  Shape = object
    procedure Draw;
  end;
procedure Shape.Draw; begin end;
var
  One: Shape;
  P: Pointer;
begin
  P := @One.Draw
end.
