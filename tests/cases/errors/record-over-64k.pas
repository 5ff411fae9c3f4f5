type Half = array[1..40000] of Byte;
  Whole = record A, B: Half end;
begin end.
