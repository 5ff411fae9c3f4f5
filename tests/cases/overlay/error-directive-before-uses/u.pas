{$O+,F+}
unit U;
interface
procedure P;
implementation
procedure P; begin end;
end.
