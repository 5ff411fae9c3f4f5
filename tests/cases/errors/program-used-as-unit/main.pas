{ Only a unit can be used. }
uses One;
begin end.
