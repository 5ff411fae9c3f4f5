# shellcheck shell=bash
# What docs/assembler.md takes the reader to have.
printf '%s\n' 'segment CODE' 'global CRC32' 'CRC32: ret 6' >crc.asm
nasm -f obj crc.asm
