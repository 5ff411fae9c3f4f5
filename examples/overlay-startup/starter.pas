{ A resident unit that starts the overlay manager. }
unit Starter;

interface

implementation

uses Overlay;

begin
  OvrInit('MAIN.OVR');
  if OvrResult <> ovrOk then begin
    WriteLn('Cannot open the overlay file: ', OvrResult);
    Halt(1)
  end;
  OvrInitEMS { if this fails, the file is still read }
end.
