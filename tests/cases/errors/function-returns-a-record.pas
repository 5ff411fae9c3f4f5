type R = record X: Byte end;
function F: R; begin end;
begin end.
