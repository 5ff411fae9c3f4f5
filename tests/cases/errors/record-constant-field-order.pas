{ The fields of a record constant come in order. }
type Rec = record a, b: Integer end;
const r: Rec = (b: 1; a: 2);
begin end.
