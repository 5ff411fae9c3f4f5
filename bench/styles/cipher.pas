{ Bytes, shifts and open arrays: RC4, CRC-32, base 64 and run-length coding. }
program Cipher;
uses Dice;
var Data: array[0..29999] of Byte; Coded: array[0..19999] of Char; Crcs: array[Byte] of LongInt;
  I, Bit: Integer; C, Scale, Pass: LongInt;

procedure Encrypt(var Text: array of Byte; Key: string);
var S: array[Byte] of Byte; A, B, T: Byte; K: Integer;
begin
  for A := 0 to 255 do S[A] := A;
  B := 0;
  for A := 0 to 255 do
  begin
    B := (B + S[A] + Ord(Key[A mod Length(Key) + 1])) and 255; T := S[A]; S[A] := S[B]; S[B] := T
  end;
  A := 0; B := 0;
  for K := 0 to High(Text) do
  begin
    A := (A + 1) and 255; B := (B + S[A]) and 255; T := S[A]; S[A] := S[B]; S[B] := T;
    Text[K] := Text[K] xor S[(S[A] + S[B]) and 255]
  end
end;

function Crc32(const Text: array of Byte): LongInt;
var K: Integer; Sum: LongInt;
begin
  Sum := -1;
  for K := 0 to High(Text) do Sum := Crcs[(Sum xor Text[K]) and 255] xor ((Sum shr 8) and $FFFFFF);
  Crc32 := Sum and $FFFFFF
end;

procedure Base64;
const Letters: string[64] = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
var K, J: Integer; Group: LongInt;
begin
  for K := 0 to 4999 do
  begin
    Group := LongInt(Data[3 * K]) shl 16 + LongInt(Data[3 * K + 1]) shl 8 + Data[3 * K + 2];
    for J := 0 to 3 do Coded[4 * K + J] := Letters[Group shr (18 - 6 * J) and 63 + 1]
  end
end;

function Runs: Integer;
var K, N: Integer;
begin
  N := 1;
  for K := 1 to High(Data) do if Data[K] shr 5 <> Data[K - 1] shr 5 then Inc(N);
  Runs := N
end;

begin
  ReadLn(Scale);
  for I := 0 to 255 do
  begin
    C := I;
    for Bit := 1 to 8 do
      if Odd(C) then C := ((C shr 1) and $7FFFFFFF) xor LongInt($EDB88320) else C := (C shr 1) and $7FFFFFFF;
    Crcs[I] := C
  end;
  for Pass := 1 to Scale do
  begin
    Encrypt(Data, 'key' + Chr(Rand(256))); Base64;
    Mix(Crc32(Data)); Mix(Runs + Ord(Coded[Rand(20000)]))
  end;
  WriteLn(Check)
end.
