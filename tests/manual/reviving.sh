# shellcheck shell=bash
# What docs/reviving.md takes the reader to have.
mformat -C -f 1440 -i disk.img ::
mcopy -i disk.img examples/pi.pas ::GAME.PAS
