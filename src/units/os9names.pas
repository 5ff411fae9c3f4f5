{ The variables of OS-9 Pascal that every Turbo Pascal program can see. No uses clause names this unit: the compiler
  adds it, with SysReport, when it meets one of the three and finds no other meaning. }
{$S-}
unit Os9Names;

interface

var
  SysParam: array[0..79] of Char;
  Terminator: Char; { #0, since an array that starts at 0 is taken for a PChar }
  SysErr: Text;

implementation

const
  ForOutput = $D7B2;
  StandardError = 2;

var
  Fields: record
    Handle, Mode: Word;
    Buffering: array[4..15] of Byte;
    Open: function(var F): Integer
  end absolute SysErr;

procedure FillParameter(var Target); builtin os9_parameter;
function OpenText(var F): Integer; builtin driver_open;

{ With no name, the standard driver opens standard output. }
function OpenError(var F): Integer; far;
begin
  OpenError := OpenText(F);
  if Fields.Mode = ForOutput then Fields.Handle := StandardError
end;

begin
  FillParameter(SysParam);
  Assign(SysErr, '');
  Fields.Open := OpenError;
  Rewrite(SysErr)
end.
