{ Machine code, interrupts, ports, and unit System's routines with wild pointers. }
{$F+,O+,I-,N+}
unit Deeds;
interface

procedure AnyDeed;

implementation
uses Dos, Script;

type
  PText = ^Text;
  PFile = ^file;
  PSet = ^TSet;
  TSet = set of Byte;
  PReal = ^Real;
  PExtended = ^Extended;
  PLongInt = ^LongInt;
  PThing = ^TThing;
  TThing = object constructor Init; procedure Plain; virtual; procedure Dynamic; virtual 1; end;

var Code: array[0..79] of Byte; Regs: Registers; Lines: Text; Blocks: file; Global: Integer;

constructor TThing.Init; begin end;
procedure TThing.Plain; begin end;
procedure TThing.Dynamic; begin end;

{$I inplace.inc}

procedure AnyRegisters;
var P: Pointer;
begin
  with Regs do begin
    AH := AnyByte and $7F; AL := AnyWord; BX := AnyWord; CX := AnyWord; SI := AnyWord; BP := AnyWord;
    P := AnyPointer; DS := Seg(P^); DX := Ofs(P^);
    P := AnyPointer; ES := Seg(P^); DI := Ofs(P^);
    if Odd(AnyByte) then DX := AnyWord
  end
end;

procedure RunFromData;
var Entry: Pointer;
begin
  FillChar(Code, SizeOf(Code), $CB);
  AnyBytes(Code, AnyByte mod 64);
  AnyRegisters;
  Entry := @Code;
  asm
    push ds; push bp
    mov ax, Regs.&AX; mov bx, Regs.&BX; mov cx, Regs.&CX; mov dx, Regs.&DX; mov si, Regs.&SI; mov di, Regs.&DI
    mov es, Regs.&ES; mov ds, Regs.&DS
    call Entry
    pop bp; pop ds
  end
end;

procedure UsePort;
const Known: array[0..7] of Word = ($3C0, $3C4, $3C8, $3CC, $3D4, $3D8, $40, $60);
var Number: Word;
begin
  if AnyByte < 240 then Number := Known[AnyByte mod 8] + AnyByte mod 4 else Number := AnyWord;
  case AnyByte mod 4 of
    0: Global := PortW[Number];
    1: Port[Number] := AnyByte;
    2, 3: PortW[Number] := AnyByte shl 8 or AnyByte mod 32
  end
end;

procedure UseMemory;
var Local: array[0..3] of Integer; I: Integer; P: Pointer;
begin
  case AnyByte mod 20 of
    0, 1: PLongInt(AnyPointer)^ := PLongInt(AnyPointer)^ + AnyWord;
    2: AnyBytes(AnyPointer^, AnyByte mod 8);
    3: Move(AnyPointer^, AnyPointer^, AnyWord);
    4: FillChar(AnyPointer^, AnyWord, AnyByte);
    5: PString(AnyPointer)^ := PString(AnyPointer)^ + Copy(PString(AnyPointer)^, AnyWord, AnyWord);
    6: Insert(PString(AnyPointer)^, PString(AnyPointer)^, AnyWord);
    7: Delete(PString(AnyPointer)^, Pos(PString(AnyPointer)^, PString(AnyPointer)^), AnyWord);
    8: PSet(AnyPointer)^ := PSet(AnyPointer)^ + [AnyWord..AnyWord];
    9: Str(PExtended(AnyPointer)^:AnyWord:AnyWord, PString(AnyPointer)^);
    10: Val(PString(AnyPointer)^, PReal(AnyPointer)^, Global);
    11: PReal(AnyPointer)^ := Sin(PReal(AnyPointer)^) * Round(PExtended(AnyPointer)^);
    12: for I := ShortInt(AnyByte) to ShortInt(AnyByte) do Local[I] := Global;
    13: GetMem(P, AnyWord);
    14: FreeMem(AnyPointer, AnyWord);
    15: begin GetMem(P, 64); FreeMem(P, 8 * (AnyByte mod 9)); AnyBytes(P^, 8); Global := MaxAvail + MemAvail end;
    16: case AnyByte mod 4 of
          0: begin P := AnyPointer; {$IFNDEF DPMI} Release(P) {$ENDIF} end;
          1: FreeList := AnyPointer;
          2: HeapPtr := AnyPointer;
          3: HeapError := AnyPointer
        end;
    17: PThing(AnyPointer)^.Init;
    18: PThing(AnyPointer)^.Plain;
    19: PThing(AnyPointer)^.Dynamic
  end
end;

procedure UseFiles;
const Names: array[0..7] of string[7] = ('A', 'SCRIPT', 'D\B', 'D', '', 'CON', 'PRN', '*.*');
var Name: string; Found: SearchRec;
begin
  if AnyByte < 200 then Name := Names[AnyByte mod 8] else Name := PString(AnyPointer)^;
  case AnyByte mod 18 of
    0: begin Assign(Lines, Name); Rewrite(Lines) end;
    1: begin Assign(Lines, Name); if Odd(AnyByte) then Reset(Lines) else Append(Lines) end;
    2: SetTextBuf(Lines, AnyPointer^, AnyWord);
    3: WriteLn(Lines, PChar(AnyPointer):AnyWord, PReal(AnyPointer)^:AnyWord:AnyWord);
    4: ReadLn(Lines, PString(AnyPointer)^, PReal(AnyPointer)^);
    5: AnyBytes((PChar(@Lines) + AnyByte mod 32)^, 2);
    6: begin Assign(Blocks, Name); Reset(Blocks, AnyWord) end;
    7: BlockRead(Blocks, AnyPointer^, AnyWord, Global);
    8: BlockWrite(Blocks, AnyPointer^, AnyWord, Global);
    9: begin Seek(Blocks, Integer(AnyWord)); Truncate(Blocks); Global := FileSize(Blocks) end;
    10: AnyBytes((PChar(@Blocks) + AnyByte mod 8)^, 2);
    11: begin Close(Lines); Close(Blocks); Rename(Blocks, Name); Erase(Lines) end;
    12: begin Assign(PText(AnyPointer)^, Name); Rewrite(PText(AnyPointer)^); WriteLn(PText(AnyPointer)^) end;
    13: Reset(PFile(AnyPointer)^, AnyWord);
    14: begin MkDir(Name); ChDir(Name); GetDir(AnyByte, PString(AnyPointer)^) end;
    15: RmDir(Name);
    16: begin FindFirst(Name, AnyByte, Found); AnyBytes(Found.Fill[AnyByte mod 20 + 1], 2); FindNext(Found) end;
    17: PString(AnyPointer)^ := FExpand(Name) + GetEnv(Name)
  end
end;

procedure AnyDeed;
var Call: procedure(N: Word);
begin
  case AnyByte mod 16 of
    0, 1: RunFromData;
    2: RunInPlace;
    3..6: begin AnyRegisters; Intr(AnyVector, Regs) end;
    7, 8: UsePort;
    9..12: UseMemory;
    13, 14: UseFiles;
    15: begin @Call := AnyPointer; Call(AnyWord) end
  end
end;

end.
