{$O+,F+}
unit U;
interface
procedure P;
implementation
uses V;
procedure P; begin Q end;
end.
