procedure P; external;
{$L absent}
begin
end.
