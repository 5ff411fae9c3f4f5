program refused(output, data);
var data: integer;
begin end.
