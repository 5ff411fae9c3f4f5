{ The addresses that programs give to RegisterBGIdriver. Unit Graph has the drivers themselves built in. }
unit BGIDriv;

interface

procedure ATTDriverProc;
procedure CgaDriverProc;
procedure EgaVgaDriverProc;
procedure HercDriverProc;
procedure PC3270DriverProc;

implementation

procedure ATTDriverProc; begin end;
procedure CgaDriverProc; begin end;
procedure EgaVgaDriverProc; begin end;
procedure HercDriverProc; begin end;
procedure PC3270DriverProc; begin end;

end.
