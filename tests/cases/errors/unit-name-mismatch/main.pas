{ A unit must be in the file of its name. }
uses One;
begin end.
