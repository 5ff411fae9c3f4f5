type T = object
  constructor Init; virtual;
end;
begin end.
