# shellcheck shell=bash
# What docs/checking.md takes the reader to have.
cp "$ROOT/bench/programs/sorts.pas" .
