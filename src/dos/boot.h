// What the BIOS and DOS have put in memory by the time that a program starts.
#ifndef MPA_DOS_BOOT_H
#define MPA_DOS_BOOT_H

#include "pcode/image.h"

enum {
    PSP_TAIL = (PREFIX_SEGMENT << SEGMENT_SHIFT) + 0x80, // linear: the command tail, as a string
    PSP_TAIL_LENGTH = 126                                // at most
};

// The interrupt vectors, the BIOS data area, the text screen and the ROM.
void boot_bios(uint8_t *memory);

// The environment and the PSP of a program that owns memory up to `end_segment`. A longer tail is cut.
void boot_program(uint8_t *memory, const char *name, const char *tail, uint32_t end_segment);

#endif
