# shellcheck shell=bash
# What docs/grading.md takes the reader to have.
mkdir cases pupils
echo 2 2 >cases/1.in && echo 4 >cases/1.out
echo 5 -5 >cases/2.in && echo 0 >cases/2.out
echo 'var A, B: Integer; begin if not Eof then Read(A, B); WriteLn(A + B) end.' >pupils/ann.pas
echo 'var A, B: Integer; begin Read(A, B); WriteLn(A + Abs(B)) end.' >pupils/bob.pas
