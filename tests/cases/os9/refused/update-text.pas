program refused;
var t: text;
begin update(t) end.
