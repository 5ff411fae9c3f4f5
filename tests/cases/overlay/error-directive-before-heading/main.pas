{ Before the heading, the directive itself is wrong. }
{$O U}
program M;
uses U;
begin
end.
