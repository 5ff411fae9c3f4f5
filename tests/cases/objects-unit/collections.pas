{ Collections, their iterators with local routines, and rectangles. }
uses Objects, Strings;
type
  TTolerant = object(TStringCollection)
    procedure Error(Code, Info: Integer); virtual;
  end;
  TWide = object(TObject) A, B: LongInt; end;

procedure TTolerant.Error(Code, Info: Integer); begin Write('[error ', Code, ' ', Info, ']') end;

procedure Show(var C: TCollection);
var Seen: Integer;
  procedure One(P: PString); far;
  begin
    Inc(Seen);
    if P = nil then Write('nil ') else Write(P^, ' ')
  end;
begin
  Seen := 0;
  C.ForEach(@One);
  WriteLn('(', Seen, ' of ', C.Limit, ')')
end;

procedure Find(var C: TCollection; Size: Integer);
var P: PString;
  function Fits(P: PString): Boolean; far;
  var Shorter: Integer;
    procedure Tally(Q: PString); far; begin if Length(Q^) < Length(P^) then Inc(Shorter) end;
  begin
    Shorter := 0;
    C.ForEach(@Tally);
    Write(Shorter);
    Fits := Length(P^) = Size
  end;
begin
  P := C.FirstThat(@Fits);
  if P <> nil then Write(' ', P^, ' ');
  P := C.LastThat(@Fits);
  if P <> nil then Write(' ', P^);
  WriteLn;
  if Size > 2 then Find(C, Size - 1)
end;

procedure Global(P: PChar; Frame: Word); far; begin Write(P, ' ') end;
procedure ShowRect(const R: TRect); begin Write(R.A.X, ',', R.A.Y, ',', R.B.X, ',', R.B.Y, ' ', R.Empty, ' ') end;

const Words: array[1..7] of string[7] = ('pear', 'fig', 'apple', 'figs', 'fig', 'Plum', 'kiwi');
var C: TTolerant; Z: TStrCollection; I: Integer; Before: LongInt; Key: string; R, Q: TRect; W: TWide;
  procedure InMain(P: PString; Frame: Word); far; begin Write(P^[1]) end;
begin
  Before := MemAvail;
  C.Init(2, 3);
  C.Duplicates := True;
  for I := 1 to 7 do C.Insert(NewStr(Words[I]));
  Show(C);
  C.ForEach(@InMain);
  WriteLn;
  Find(C, 4);
  Key := 'fig';
  WriteLn(C.Search(@Key, I), ' ', I, ' ', C.IndexOf(C.At(3)), ' ', C.IndexOf(@Key));
  Key := 'grape';
  WriteLn(C.Search(@Key, I), ' ', I);
  for I := 2 to 7 do Write(C.Compare(@Words[I], @Words[I - 1]), ' ');
  WriteLn;
  C.AtFree(0);
  C.Free(C.At(2));
  DisposeStr(C.At(1));
  C.AtPut(1, nil);
  Show(C);
  C.Pack;
  C.SetLimit(0);
  Show(C);
  WriteLn(C.At(4) = nil, C.At(-1) = nil);
  C.AtInsert(9, nil);
  C.AtDelete(4);
  C.AtPut(4, nil);
  C.Delta := 0;
  C.AtInsert(1, nil);
  C.SetLimit(20000);
  Show(C);
  C.Done;
  Z.Init(0, 1);
  Z.Insert(StrNew('one'));
  Z.Insert(StrNew('two'));
  Z.Insert(StrNew('four'));
  Z.ForEach(@Global);
  Z.Done;
  WriteLn('leaked ', Before - MemAvail, ' ', NewStr('') = nil, ' ', LongMul(-300, 400), ' ', LongDiv(100000, -7));
  W.B := 5;
  W.Init;
  WriteLn(W.B);
  R.Assign(1, 2, 10, 20);
  Q.Copy(R);
  Q.Move(5, -5);
  ShowRect(Q);
  Q.Intersect(R);
  ShowRect(Q);
  WriteLn(R.Contains(Q.A), R.Contains(Q.B), R.Equals(Q), R.Equals(R));
  Q.Grow(-3, 1);
  ShowRect(Q);
  Q.Union(R);
  ShowRect(Q);
  Q.Move(50, 0);
  Q.Intersect(R);
  ShowRect(Q);
  WriteLn;
  Z.Init(1, 1);
  Z.At(0)
end.
