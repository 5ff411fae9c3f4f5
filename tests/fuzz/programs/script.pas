{ The bytes of the script, as values that are often near something of interest. }
{$F+,I-}
unit Script;
interface

type PString = ^string;

function AtEnd: Boolean;
function AnyByte: Byte;
function AnyWord: Word;
function AnyVector: Byte;
function AnyPointer: Pointer;
procedure AnyBytes(var Target; Count: Byte);
procedure RunInPlace;

implementation

var Bytes: array[0..4095] of Byte; Size, Next: Word; F: file;

function AtEnd: Boolean;
begin
  AtEnd := Next >= Size
end;

function AnyByte: Byte;
begin
  AnyByte := Bytes[Next mod SizeOf(Bytes)];
  Inc(Next)
end;

function AnyWord: Word;
begin
  case AnyByte mod 4 of
    0: AnyWord := AnyByte mod 16;
    1: AnyWord := ShortInt(AnyByte);
    2: AnyWord := AnyByte * 2;
    3: AnyWord := AnyByte shl 8 or AnyByte
  end
end;

function AnyVector: Byte;
const Served: array[0..15] of Byte = ($21, $21, $21, $21, $10, $10, $10, $10, $67, $67, $33, $16, $1A, $2F, $31, $1C);
begin
  if AnyByte < 240 then AnyVector := Served[AnyByte mod 16] else AnyVector := AnyByte
end;

function AnyPointer: Pointer;
const Places: array[0..7] of Word = (0, $40, $A000, $AFFF, $B800, $C000, $E000, $FFFF);
begin
  case AnyByte mod 10 of
    0: AnyPointer := Ptr(AnyWord, AnyWord);
    1, 2: AnyPointer := Ptr(Places[AnyByte mod 8], AnyWord);
    3: AnyPointer := Ptr(DSeg, AnyWord);
    4: AnyPointer := Ptr(SSeg, SPtr + AnyWord);
    5: AnyPointer := Ptr(PrefixSeg + AnyWord, AnyWord);
    6: AnyPointer := Ptr(Seg(HeapOrg^), AnyWord);
    7: AnyPointer := Ptr(Seg(HeapEnd^), AnyWord);
    8, 9: AnyPointer := @Bytes[Next mod SizeOf(Bytes)]
  end
end;

procedure AnyBytes(var Target; Count: Byte);
begin
  Move(Bytes[Next mod SizeOf(Bytes)], Target, Count);
  Inc(Next, Count)
end;

{$I inplace.inc}

begin
  Assign(F, 'SCRIPT');
  Reset(F, 1);
  BlockRead(F, Bytes, SizeOf(Bytes), Size);
  Close(F)
end.
