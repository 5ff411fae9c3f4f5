{ The 8087's exceptions are run-time errors, and its rounding mode is the program's to set. }
{$N+}
var control, chop: Word; n: Integer; x: Double;
begin
  x := -2.75;
  asm
    fstcw control; mov ax, control; or ax, 0C00h; mov chop, ax
    fldcw chop; fld x; fistp n; fldcw control
  end;
  Write(n, ' ');
  asm fld x; fistp n end;
  WriteLn(n);
  asm fld1; fldz; fdivp st(1), st; fstp x; fwait end;
  WriteLn('not reached')
end.
