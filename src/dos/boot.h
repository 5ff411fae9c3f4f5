// What DOS has put in memory by the time that a program starts.
#ifndef MPA_DOS_BOOT_H
#define MPA_DOS_BOOT_H

#include "machine/machine.h"

enum {
    PSP_TAIL = 0x80,      // in the PSP: the command tail, as a string
    PSP_TAIL_LENGTH = 126 // at most
};

// The environment and the PSP of a program that owns memory up to `end_segment`. A longer tail is cut.
void boot_program(Machine *machine, const char *name, const char *tail, uint32_t end_segment);

#endif
