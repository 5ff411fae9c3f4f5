program refused;
var r: record f: text end;
begin end.
