{ The overlay manager's interface. The manager itself is in src/overlay. }
{$S-,F+}
unit Overlay;

interface

type
  OvrReadFunc = function(OvrSeg: Word): Integer;

const
  ovrOk = 0;
  ovrError = -1;
  ovrNotFound = -2;
  ovrNoMemory = -3;
  ovrIOError = -4;
  ovrNoEMSDriver = -5;
  ovrNoEMSMemory = -6;

  OvrResult: Integer = 0;
  OvrEmsPages: Word = 0;
  OvrFileMode: Byte = 0;

  { These four are the manager's OverlaySettings. }
  OvrTrapCount: Word = 0;
  OvrLoadCount: Word = 0;
  OvrReadBuf: OvrReadFunc = nil;
  OvrRetryParagraphs: Word = 0;

procedure OvrInit(FileName: string);
procedure OvrInitEMS;
procedure OvrSetBuf(Size: LongInt);
function OvrGetBuf: LongInt;
procedure OvrSetRetry(Size: LongInt);
function OvrGetRetry: LongInt;
procedure OvrClearBuf;

implementation

{$IFDEF DPMI}

{ No unit is overlaid in protected mode, so whatever a program asks for is as good as done. }
procedure OvrInit(FileName: string); begin OvrResult := ovrOk end;
procedure OvrInitEMS; begin OvrResult := ovrOk end;
procedure OvrSetBuf(Size: LongInt); begin OvrResult := ovrOk end;
procedure OvrClearBuf; begin OvrResult := ovrOk end;

{$ELSE}

function OpenFile(const Name: string; Mode: Byte; var Settings; Reader: Pointer): Integer; builtin overlay_open;
function ReadUnit(Stub: Word): Integer; builtin overlay_read;
function UseEms(var Pages: Word): Integer; builtin overlay_use_ems;
procedure Clear; builtin overlay_clear;

function StandardReader(OvrSeg: Word): Integer;
begin
  StandardReader := ReadUnit(OvrSeg)
end;

procedure OvrInit(FileName: string);
begin
  OvrResult := OpenFile(FileName, OvrFileMode, OvrTrapCount, @StandardReader);
  if OvrResult = ovrOk then OvrReadBuf := StandardReader
end;

procedure OvrInitEMS;
begin
  OvrResult := UseEms(OvrEmsPages)
end;

{ Unlike TP7's, it refuses a heap that is in use, whose variables the buffer would overwrite. }
procedure OvrSetBuf(Size: LongInt);
var
  Paragraphs: LongInt;
begin
  Paragraphs := Size shr 4;
  if (OvrDosHandle = 0) or (OvrLoadList <> 0) or (Paragraphs < OvrHeapSize) or (HeapPtr <> HeapOrg) then
    OvrResult := ovrError
  else if OvrHeapOrg + Paragraphs > Seg(HeapEnd^) then
    OvrResult := ovrNoMemory
  else begin
    OvrHeapEnd := OvrHeapOrg + Paragraphs;
    HeapOrg := Ptr(OvrHeapEnd, 0);
    Release(HeapOrg);
    OvrResult := ovrOk
  end
end;

procedure OvrClearBuf;
begin
  OvrResult := ovrError;
  if OvrDosHandle = 0 then Exit;
  Clear;
  OvrResult := ovrOk
end;

{$ENDIF}

function OvrGetBuf: LongInt;
begin
  OvrGetBuf := LongInt(OvrHeapEnd - OvrHeapOrg) shl 4
end;

procedure OvrSetRetry(Size: LongInt);
begin
  OvrRetryParagraphs := Size shr 4
end;

function OvrGetRetry: LongInt;
begin
  OvrGetRetry := LongInt(OvrRetryParagraphs) shl 4
end;

end.
