{ The code for GraphResult, and the messages. }

procedure NotInitialized;
begin
  if IsOpen then WriteLn('BGI Error:  Not in graphics mode')
  else WriteLn('BGI Error: Graphics not initialized (use InitGraph)');
  Halt(1)
end;

procedure NeedDriver; begin if not IsDrawing then NotInitialized end;

function Failure(Code: Integer): Integer;
begin
  Status := Code;
  Failure := Code
end;

function GraphResult: Integer;
begin
  GraphResult := Status;
  Status := grOk
end;

function Decimal(Number: Integer): string;
var Digits: string[6];
begin
  Str(Number, Digits);
  Decimal := Digits
end;

function GraphErrorMsg(ErrorCode: Integer): string;
var DriverFile: string[12];
begin
  DriverFile := LastFile;
  if IsOpen then DriverFile := GetDriverName + '.BGI';
  case ErrorCode of
    grOk: GraphErrorMsg := 'No error';
    grNoInitGraph: GraphErrorMsg := '(BGI) graphics not installed';
    grNotDetected: GraphErrorMsg := 'Graphics hardware not detected';
    grFileNotFound: GraphErrorMsg := 'Device driver file not found (' + DriverFile + ')';
    grInvalidDriver: GraphErrorMsg := 'Invalid device driver file (' + DriverFile + ')';
    grNoLoadMem: GraphErrorMsg := 'Not enough memory to load driver';
    grNoScanMem: GraphErrorMsg := 'Out of memory in scan fill';
    grNoFloodMem: GraphErrorMsg := 'Out of memory in flood fill';
    grFontNotFound: GraphErrorMsg := 'Font file not found (' + LastFile + ')';
    grNoFontMem: GraphErrorMsg := 'Not enough memory to load font';
    grInvalidMode: GraphErrorMsg := 'Invalid graphics mode for selected driver';
    grError: GraphErrorMsg := 'Graphics error';
    grIOerror: GraphErrorMsg := 'Graphics I/O error';
    grInvalidFont: GraphErrorMsg := 'Invalid font file (' + LastFile + ')';
    grInvalidFontNum: GraphErrorMsg := 'Invalid font number';
    grInvalidVersion: GraphErrorMsg := 'Invalid version'
  else
    GraphErrorMsg := 'Graphics error (' + Decimal(ErrorCode) + ')'
  end
end;
