program refused;
var counter_1, counter_2: integer;
begin end.
