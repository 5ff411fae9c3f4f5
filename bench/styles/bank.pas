{ Variant records, with statements and a circular queue: customers wait at a bank's counters. }
program Bank;
uses Dice;
type
  TErrand = (Deposit, Transfer, Enquiry);
  TCustomer = record
    Name: string[15]; Arrived: LongInt;
    case Errand: TErrand of
      Deposit: (Amount: LongInt);
      Transfer: (Payer, Payee: Integer);
      Enquiry: (Questions: Byte)
  end;
  TQueue = object
    Items: array[0..63] of TCustomer; First, Count: Integer;
    procedure Join(const C: TCustomer);
    procedure Leave(var C: TCustomer);
  end;
var Counters: array[1..4] of record Queue: TQueue; BusyUntil: LongInt end;
  Balance: array[0..99] of LongInt; Clock, Waited, Scale: LongInt; Next: TCustomer; K, Shortest: Integer;

procedure TQueue.Join(const C: TCustomer);
begin
  if Count < 64 then begin Items[(First + Count) mod 64] := C; Inc(Count) end
end;

procedure TQueue.Leave(var C: TCustomer);
begin
  C := Items[First]; First := (First + 1) mod 64; Dec(Count)
end;

function Serve(var C: TCustomer): Integer;
begin
  with C do
    case Errand of
      Deposit: begin Inc(Balance[Amount mod 100], Amount); Serve := 3 end;
      Transfer: begin Inc(Balance[Payee], 10); Dec(Balance[Payer], 10); Serve := 5 end;
      Enquiry: Serve := Questions + Length(Name) div 4
    end
end;

begin
  ReadLn(Scale);
  for Clock := 1 to Scale * 10000 do
  begin
    if Rand(10) < 8 then
    begin
      with Next do
      begin
        Name := 'Customer'; Arrived := Clock; Errand := TErrand(Rand(3));
        case Errand of
          Deposit: Amount := Rand(500);
          Transfer: begin Payer := Rand(100); Payee := Rand(100) end;
          Enquiry: Questions := Rand(6)
        end
      end;
      Shortest := 1;
      for K := 2 to 4 do if Counters[K].Queue.Count < Counters[Shortest].Queue.Count then Shortest := K;
      Counters[Shortest].Queue.Join(Next)
    end;
    for K := 1 to 4 do
      with Counters[K] do
        if (Queue.Count > 0) and (BusyUntil <= Clock) then
        begin
          Queue.Leave(Next); Inc(Waited, Clock - Next.Arrived); BusyUntil := Clock + Serve(Next)
        end
  end;
  Mix(Waited); Mix(Balance[7]);
  WriteLn(Check)
end.
