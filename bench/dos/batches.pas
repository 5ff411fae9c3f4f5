{ Overlays: the buffer has its least size, so units are read again for each batch. Free Pascal links them as usual. }
program Batches;
{$IFDEF FPC}
uses Dice, Orders, Stores, Invoices;
{$ELSE}
{$F+}
uses Overlay, Dice, Orders, Stores, Invoices;
{$O Orders} {$O Stores} {$O Invoices}
{$ENDIF}
var Scale, Turn: LongInt; Batch: array[1..50] of TOrder; I: Integer;
begin
{$IFNDEF FPC}
  OvrInit('MAIN.OVR');
{$ENDIF}
  ReadLn(Scale);
  for Turn := 1 to Scale * 200 do
  begin
    for I := 1 to 50 do TakeOrder(Batch[I]);
    for I := 1 to 50 do FillOrder(Batch[I]);
    for I := 1 to 50 do Bill(Batch[I])
  end;
  WriteLn('Checksum ', Check)
end.
