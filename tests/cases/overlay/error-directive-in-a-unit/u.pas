{$O+,F+}
unit U;
interface
procedure P;
implementation
uses V;
{$O V}
procedure P; begin end;
end.
