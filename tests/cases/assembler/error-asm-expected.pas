procedure P; assembler;
begin
end;
begin
end.
