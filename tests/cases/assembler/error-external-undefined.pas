procedure P; external;
begin
  P;
end.
