{ An overlay that lays out a line of an invoice. }
unit Invoices;
{$IFNDEF FPC} {$O+,F+} {$ENDIF}
interface
uses Orders;
procedure Bill(const Order: TOrder);
implementation
uses Dice;

function Money(Cents: LongInt): string;
var Digits: string[15];
begin
  Str(Cents, Digits);
  Insert('.', Digits, Length(Digits) - 1);
  if Length(Digits) > 6 then Insert(',', Digits, Length(Digits) - 5);
  Money := '$' + Digits
end;

procedure Bill(const Order: TOrder);
var Line: string[60];
begin
  Line := Order.Customer;
  while Length(Line) < 16 do Line := Line + '.';
  Line := Line + Money(Order.Cents);
  Mix(Length(Line) + Ord(Line[Length(Line)]))
end;

end.
