# shellcheck shell=bash
# What docs/commands.md takes the reader to have.
printf '%s\n' 'var Count: Integer;' 'begin Cuont := 1 end.' >main.pas
