# shellcheck shell=bash
# What docs/protected-mode.md takes the reader to have.
echo 'begin if MemAvail < 200000000 then Halt(1) end.' >main.pas
