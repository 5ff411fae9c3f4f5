{ A constructor may stand as a statement under $X-, although it has a value. }
{$X-}
type
  TBase = object
    N: Integer;
    constructor Init;
  end;
  TChild = object(TBase)
    constructor Init;
  end;
constructor TBase.Init; begin Inc(N) end;
constructor TChild.Init; begin TBase.Init; inherited Init end;
var Child: TChild;
begin
  Child.Init;
  with Child do Init;
  WriteLn(Child.N)
end.
