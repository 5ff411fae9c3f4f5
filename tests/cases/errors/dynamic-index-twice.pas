type T = object
  procedure A; virtual 1;
  procedure B; virtual 1;
end;
begin end.
