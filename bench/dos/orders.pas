{ An overlay that makes up lines of an order book, and parses them. }
unit Orders;
{$IFNDEF FPC} {$O+,F+} {$ENDIF}
interface
type TOrder = record Customer: string[12]; Part, Quantity: Integer; Cents: LongInt end;
procedure TakeOrder(var Order: TOrder);
implementation
uses Dice;
const Customers: array[0..3] of string[12] = ('Acme', 'Baker & Sons', 'Cole Bros', 'Dunn Ltd');

function NextField(var Line: string): string;
var Comma: Byte;
begin
  Comma := Pos(',', Line);
  NextField := Copy(Line, 1, Comma - 1);
  Delete(Line, 1, Comma)
end;

procedure TakeOrder(var Order: TOrder);
var Line: string; Part, Quantity: string[6]; Code: Integer;
begin
  Str(Rand(500), Part); Str(1 + Rand(40), Quantity);
  Line := Customers[Rand(4)] + ',' + Part + ',' + Quantity + ',';
  Order.Customer := NextField(Line);
  Val(NextField(Line), Order.Part, Code);
  Val(NextField(Line), Order.Quantity, Code)
end;

end.
