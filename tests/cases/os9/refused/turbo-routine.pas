program refused;
var p: ^integer;
begin dispose(p) end.
