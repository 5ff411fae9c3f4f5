{ A signalled process goes on at once, and the signaller before any newcomer. The lowest priority number wakes first. }
monitor Desk;
var
  Turn: condition;

  procedure Say(const Text: string; N: Integer); begin WriteLn(Text, N) end;

  procedure Queue(N, Rank: Integer);
  begin
    if Rank < 0 then waitc(Turn) else waitc(Turn, Rank);
    Say('woken ', N)
  end;

  function Serve: Integer;
  var
    N: Integer;
  begin
    N := 0;
    sleep(100);
    while not empty(Turn) do
    begin
      Inc(N);
      signalc(Turn);
      Say('back ', N)
    end;
    signalc(Turn);
    Serve := N
  end;

begin
  Say('initialised ', 0)
end;

var
  Served: Integer;

procedure Client(N, Rank: Integer); begin sleep(50 * N); Queue(N, Rank) end;
procedure Server; begin sleep(500); Served := Desk.Serve end;
procedure Newcomer; begin sleep(550); Say('newcomer ', 0) end;

begin
  cobegin
    Client(1, 11); Client(2, -1); Client(3, 2); Client(4, 10);
    Server; Newcomer
  coend;
  WriteLn(Served)
end.
