{$O+,F+}
unit Prices;

interface

function PriceOf(Count: Integer): LongInt;

implementation

function PriceOf(Count: Integer): LongInt;
begin
  if Count < 100 then
    PriceOf := LongInt(Count) * 12
  else begin
    WriteLn('A discount applies');
    PriceOf := LongInt(Count) * 9
  end
end;

end.
