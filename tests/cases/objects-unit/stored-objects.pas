{ The bytes of objects, collections, string lists and resource files on a stream. }
uses Objects, Strings;
type
  PNode = ^TNode;
  TNode = object(TObject)
    Value: Integer;
    Next: PNode;
    constructor Init(AValue: Integer; ANext: PNode);
    constructor Load(var S: TStream);
    procedure Store(var S: TStream);
  end;

constructor TNode.Init(AValue: Integer; ANext: PNode); begin Value := AValue; Next := ANext end;
procedure TNode.Store(var S: TStream); begin S.Write(Value, 2); S.Put(Next) end;

constructor TNode.Load(var S: TStream);
begin
  S.Read(Value, 2);
  Next := PNode(S.Get);
  if Value < 0 then Fail
end;

const RNode: TStreamRec = (ObjType: 1000; VmtLink: Ofs(TypeOf(TNode)^); Load: @TNode.Load; Store: @TNode.Store);

procedure Dump(var S: TStream);
var B: Byte; I: LongInt;
begin
  S.Seek(0);
  for I := 1 to S.GetSize do begin
    S.Read(B, 1);
    if Chr(B) in ['A'..'Z', 'a'..'z'] then Write(Chr(B)) else Write(' ', B, ' ')
  end;
  WriteLn;
  S.Seek(0)
end;

procedure List(var R: TResourceFile);
var I: Integer;
begin
  for I := 0 to R.Count - 1 do Write(R.KeyAt(I), '=', PNode(R.Get(R.KeyAt(I)))^.Value, ' ');
  WriteLn(R.Get('none') = nil, ' ', R.Modified)
end;

const Prefix: array[1..26] of Char = 'MZ'#14#0#1#0'executab' + 'FBOV'#4#0#0#0'code';
var
  S: TMemoryStream; C: PCollection; Names: PStringCollection; Zs: PStrCollection; R: TResourceFile;
  Maker: TStrListMaker; Texts: PStringList; I: Integer; Plain: TObject; Target: PStream;
begin
  RegisterObjects;
  RegisterType(RNode);
  S.Init(0, 0);
  New(C, Init(5, 2));
  New(Names, Init(1, 1));
  New(Zs, Init(1, 4));
  Names^.Insert(NewStr('b'));
  Names^.Insert(NewStr('aa'));
  Zs^.Insert(StrNew('z'));
  C^.Insert(New(PNode, Init(7, New(PNode, Init(8, nil)))));
  C^.Insert(nil);
  C^.Insert(Names);
  C^.Insert(Zs);
  C^.Insert(New(PNode, Init(-1, nil)));
  S.Put(C);
  Dump(S);
  C := PCollection(S.Get);
  WriteLn(C^.Count, ' ', PNode(C^.At(0))^.Next^.Value, ' ', C^.At(1) = nil, ' ', C^.At(4) = nil, ' ',
          PString(PCollection(C^.At(2))^.At(0))^, ' ', PChar(PCollection(C^.At(3))^.At(0)));
  Plain.Init;
  S.Put(@Plain);
  WriteLn(S.Status, ' ', Word(S.ErrorInfo) = Ofs(TypeOf(TObject)^));
  S.Reset;
  S.Seek(2);
  WriteLn(S.Get = nil, ' ', S.Status, ' ', S.ErrorInfo);
  S.Done;

  S.Init(0, 0);
  Maker.Init(200, 10);
  for I := 10 to 28 do Maker.Put(I, Chr(87 + I));
  Maker.Put(3, 'three');
  Maker.Put(4, '');
  Maker.Store(S);
  Maker.Done;
  Dump(S);
  New(Texts, Load(S));
  for I := 2 to 30 do Write(Texts^.Get(I), ',');
  WriteLn;
  Dispose(Texts, Done);

  Target := New(PBufStream, Init('R.RES', stCreate, 64));
  Target^.Write(Prefix, SizeOf(Prefix));
  Target^.Seek(0);
  R.Init(Target);
  R.Put(New(PNode, Init(1, nil)), 'one');
  R.Put(New(PNode, Init(2, nil)), 'two');
  R.Put(New(PNode, Init(3, nil)), 'gone');
  R.Put(New(PNode, Init(11, nil)), 'one');
  R.Delete('gone');
  List(R);
  R.Done;
  R.Init(New(PDosStream, Init('R.RES', stOpen)));
  Dump(R.Stream^);
  List(R);
  for I := 0 to 1 do begin
    Target := R.SwitchTo(New(PDosStream, Init(Chr(65 + I) + '.RES', stCreate)), I = 1);
    Target^.Free;
    R.Flush;
    Dump(R.Stream^);
    List(R)
  end;
  R.Done;
  RegisterType(RStringList);
  RegisterType(RStrListMaker)
end.
