{ Two interfaces cannot use each other. }
uses One;
begin end.
