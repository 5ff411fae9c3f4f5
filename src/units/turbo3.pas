{ What programs for Turbo Pascal 3 expect of the keyboard, the heap, long files, text colours and I/O errors. }
{$S-,R-,Q-,I-}
unit Turbo3;

interface

uses Crt;

var
  Kbd: Text;
  CBreak: Boolean absolute CheckBreak;

procedure AssignKbd(var F: Text);
function MemAvail: Integer;
function MaxAvail: Integer;
function LongFileSize(var F): Real;
function LongFilePos(var F): Real;
procedure LongSeek(var F; Pos: Real);
procedure NormVideo;
procedure HighVideo;
procedure LowVideo;
function IOresult: Integer;

implementation

uses Dos;

{ A special key is Esc, and then its scan code. }
function KbdRead(var F: TextRec): Integer; far;
begin
  F.BufPtr^[0] := ReadKey;
  if F.BufPtr^[0] = #0 then F.BufPtr^[0] := #27;
  F.BufPos := 0;
  F.BufEnd := 1;
  KbdRead := 0
end;

function KbdIgnore(var F: TextRec): Integer; far; begin KbdIgnore := 0 end;

procedure AssignKbd(var F: Text);
begin
  Assign(F, '');
  with TextRec(F) do begin
    OpenFunc := @KbdIgnore;
    InOutFunc := @KbdRead;
    FlushFunc := @KbdIgnore;
    CloseFunc := @KbdIgnore
  end
end;

{ Both count paragraphs. }
function MemAvail: Integer; begin MemAvail := System.MemAvail shr 4 end;
function MaxAvail: Integer; begin MaxAvail := System.MaxAvail shr 4 end;

function LongFileSize(var F): Real; begin LongFileSize := FileSize(file(F)) end;
function LongFilePos(var F): Real; begin LongFilePos := FilePos(file(F)) end;
procedure LongSeek(var F; Pos: Real); begin Seek(file(F), Round(Pos)) end;

procedure NormVideo; begin TextAttr := Yellow end;
procedure HighVideo; begin TextAttr := Yellow end;
procedure LowVideo; begin TextAttr := LightGray end;

function IOresult: Integer;
begin
  case System.IOResult of
    0: IOresult := 0;
    2, 3, 12, 15..17: IOresult := $01;
    4: IOresult := $F3;
    5: IOresult := $F1;
    100: IOresult := $99;
    101: IOresult := $F0;
    102, 103: IOresult := $04;
    104: IOresult := $02;
    105: IOresult := $03;
    106: IOresult := $10
  else
    IOresult := $FF
  end
end;

begin
  AssignKbd(Kbd);
  Reset(Kbd)
end.
