# shellcheck shell=bash
# What README.md takes the reader to have.
bash -eu "$ROOT/tests/manual/grading.sh"
mkdir old && cp examples/pi.pas old/PROGRAM.PAS
