{ An overlay that prices an order, and takes it from stock. }
unit Stores;
{$IFNDEF FPC} {$O+,F+} {$ENDIF}
interface
uses Orders;
procedure FillOrder(var Order: TOrder);
implementation
var OnHand: array[0..499] of Integer;

function Discount(Quantity: Integer): Integer;
begin
  case Quantity of
    0..9: Discount := 0;
    10..24: Discount := 5;
    else Discount := 12
  end
end;

procedure FillOrder(var Order: TOrder);
begin
  with Order do
  begin
    if OnHand[Part] < Quantity then Inc(OnHand[Part], 200);
    Dec(OnHand[Part], Quantity);
    Cents := LongInt(Quantity) * (199 + 7 * Part);
    Dec(Cents, Cents * Discount(Quantity) div 100);
    if OnHand[Part] < 10 then Inc(Cents, 250)
  end
end;

end.
