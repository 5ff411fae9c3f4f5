{ Does whatever the file SCRIPT says, and any bytes are a script: it runs them as machine code, and takes pointers,
  registers and ports from them. After a run-time error, an exit procedure goes on with the script. }
{$F+,I-,N+,S+}
program Wild;
uses Overlay, Crt, Script, Deeds, Pictures;
{$IFNDEF DPMI} {$O Deeds} {$O Pictures} {$ENDIF}

var Gate: Semaphore;

monitor Room;
var Bell: Condition;
  procedure Doze; begin WaitC(Bell) end;
  procedure Ring; begin SignalC(Bell); AnyDeed end;
begin
end;

procedure Follow(Count: Byte); forward;

procedure Handler(Flags, CS, IP, AX, BX, CX, DX, SI, DI, DS, ES, BP: Word); interrupt;
begin
  Follow(1)
end;

procedure UseProcesses;
type PSemaphore = ^Semaphore;
var Id: ProcessId;
begin
  case AnyByte mod 10 of
    0, 1: cobegin Follow(AnyByte mod 8); Follow(AnyByte mod 8) coend;
    2, 3: Start(Follow(AnyByte), Id, 200 + 4 * AnyByte);
    4: Signal(Gate);
    5: Wait(PSemaphore(AnyPointer)^);
    6: Signal(PSemaphore(AnyPointer)^);
    7: Doze;
    8: Ring;
    9: Sleep(AnyByte)
  end
end;

procedure UseOverlays;
begin
{$IFNDEF DPMI}
  case AnyByte mod 4 of
    0: OvrClearBuf;
    1: OvrSetBuf(AnyWord);
    2: OvrSetRetry(AnyWord);
    3: OvrInitEMS
  end
{$ENDIF}
end;

procedure UseScreen;
begin
  case AnyByte mod 8 of
    0: TextMode(AnyWord);
    1: Window(AnyByte, AnyByte, AnyByte, AnyByte);
    2: GotoXY(AnyByte, AnyByte);
    3: begin WindMin := AnyWord; WindMax := AnyWord end;
    4: begin InsLine; DelLine; ClrEol; ClrScr end;
    5: DirectVideo := not DirectVideo;
    6, 7: WriteLn(PString(AnyPointer)^)
  end
end;

procedure Follow(Count: Byte);
var Vectors: array[Byte] of Pointer absolute 0:0;
begin
  while (Count > 0) and not AtEnd do begin
    Dec(Count);
    InOutRes := 0;
    case AnyByte mod 16 of
      0..8: AnyDeed;
      9: RunInPlace;
      10, 11: AnyDrawing;
      12: UseProcesses;
      13: UseOverlays;
      14: UseScreen;
      15: if Odd(AnyByte) then Vectors[AnyVector] := @Handler else Vectors[AnyVector] := AnyPointer
    end
  end
end;

procedure GoOn;
begin
  ErrorAddr := nil;
  if not AtEnd then ExitProc := @GoOn;
  while not AtEnd do Follow(255)
end;

begin
{$IFNDEF DPMI}
  OvrInit('WILD.OVR');
{$ENDIF}
  GoOn
end.
