{$O+,F+}
unit Orders;

interface

procedure PrintOrder(const Item: string; Count: Integer);

implementation

uses Prices;

procedure PrintOrder(const Item: string; Count: Integer);
var
  Cents: LongInt;
begin
  WriteLn('Order of ', Count, ' ', Item);
  Cents := PriceOf(Count);
  WriteLn('Total: ', Cents / 100:0:2)
end;

end.
