# shellcheck shell=bash
# What docs/large-programs.md takes the reader to have.
cp examples/overlay-chain/{orders,prices}.pas .
