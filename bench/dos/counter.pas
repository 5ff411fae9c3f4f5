{ Overlays: each order goes through three units, and the buffer holds them all. Free Pascal links them as usual. }
program Counter;
{$IFDEF FPC}
uses Dice, Orders, Stores, Invoices;
{$ELSE}
{$F+}
uses Overlay, Dice, Orders, Stores, Invoices;
{$O Orders} {$O Stores} {$O Invoices}
{$ENDIF}
var Scale, Turn: LongInt; Order: TOrder;
begin
{$IFNDEF FPC}
  OvrInit('MAIN.OVR');
  OvrSetBuf(OvrGetBuf + 16384);
{$ENDIF}
  ReadLn(Scale);
  for Turn := 1 to Scale * 10000 do
  begin
    TakeOrder(Order); FillOrder(Order); Bill(Order)
  end;
  WriteLn('Checksum ', Check)
end.
