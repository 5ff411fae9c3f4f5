{ After the heading, the unit is not known yet. }
program M;
{$O U}
uses U;
begin
end.
