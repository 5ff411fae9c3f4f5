# shellcheck shell=bash
# What docs/testing.md takes the reader to have.
mkdir docs
