{ INT 21h: records, erasing and renaming through a file control block. }
uses Dos;
var
  Block: record
    Drive: Byte;
    Name: array[1..11] of Char;
    case Boolean of
      False: (Group, RecordSize: Word; Size: LongInt; Rest: array[1..12] of Byte; Current: Byte; Random: LongInt);
      True: (Gap: array[1..5] of Byte; NewName: array[1..11] of Char)
  end;
  Area: array[1..12] of Char;
  R: Registers;

procedure Call(Number: Byte);
begin
  R.AH := Number; R.DS := Seg(Block); R.DX := Ofs(Block); MsDos(R)
end;

procedure Show(Number: Byte);
var I: Integer;
begin
  Call(Number);
  Write(Number:2, R.AL:4, Block.Group:2, Block.Current:4, Block.Random:4, Block.Size:4, ' ');
  for I := 1 to 12 do if Area[I] = #0 then Write('0') else Write(Area[I]);
  WriteLn
end;

procedure Name(Text: string);
begin
  FillChar(Block, SizeOf(Block), 0);
  Move(Text[1], Block.Name, 11)
end;

procedure Make(const Path: string);
var F: file;
begin
  Assign(F, Path); Rewrite(F); Close(F)
end;

procedure List;
const Paths: array[1..5] of string[8] = ('A1.TMP', 'A2.TMP', 'B1.TMP', 'A1.BAK', 'A2.BAK');
var I: Integer;
begin
  Write(R.AL);
  for I := 1 to 5 do if FSearch(Paths[I], '') <> '' then Write(' ', Paths[I]);
  WriteLn
end;

begin
  R.AH := $1A; R.DS := Seg(Area); R.DX := Ofs(Area); MsDos(R);
  Area := 'abcdefghijkl';
  Name('DATA    BIN'); Call($0F); WriteLn(R.AL);
  Show($16); WriteLn(Block.Drive, Block.RecordSize:4);
  Block.RecordSize := 4; Show($15);
  Block.Random := 1; R.CX := 3; Show($28); WriteLn(R.CX);
  Block.Random := 2; Show($22);
  Show($10);

  Name('DATA    BIN'); Block.RecordSize := 5; Call($23); WriteLn(R.AL, Block.Random:2);
  Name('DATA    BIN'); Show($0F);
  MkDir('SUB'); ChDir('SUB');
  Block.RecordSize := 6; Area := '............';
  Show($14); Show($14); Show($24); Show($14); Show($14);
  Block.Random := 1; Show($21);
  Block.RecordSize := 4; Block.Random := 0; R.CX := 3; Show($27); WriteLn(R.CX);
  Block.Random := 130; Show($22); Show($10);

  Make('A1.TMP'); Make('A2.TMP'); Make('B1.TMP');
  Name('A1      TMP'); Block.NewName := 'B1      TMP'; Call($17); List;
  Name('A1      TMP'); Block.NewName := 'A1      BAK'; Call($17); List;
  Name('?2      ???'); Call($13); List;
  Name('Z???????TMP'); Call($13); List;
  Name('???????????'); Call($13); List
end.
