// What DOS has put in memory by the time that a program starts.
#ifndef MPA_DOS_BOOT_H
#define MPA_DOS_BOOT_H

#include "machine/machine.h"

enum {
    PSP_ENVIRONMENT = 0x2C,
    PSP_TAIL = 0x80,      // in the PSP: the command tail, as a string
    PSP_TAIL_LENGTH = 126 // at most
};

enum { ENVIRONMENT_SEGMENT = 0x71, FIRST_BLOCK_SEGMENT = ENVIRONMENT_SEGMENT - 1 };

// Each block of DOS's memory follows a paragraph that describes it.
enum { BLOCK_INNER = 'M', BLOCK_LAST = 'Z' };
typedef struct __attribute__((packed, may_alias)) {
    uint8_t mark;
    uint16_t owner; // a PSP, or 0 if it is free
    uint16_t size;  // in paragraphs
} MemoryBlock;

static inline MemoryBlock *block_at(const Machine *machine, uint32_t segment) {
    return (MemoryBlock *)machine_segment(machine, segment);
}

// The segment of the paragraph before the last block, or 0 if the chain is damaged.
uint32_t dos_last_block(Machine *machine);

// The environment and the PSP of a program that owns memory up to `end_segment`. A longer tail is cut.
void boot_program(Machine *machine, const char *name, const char *tail, uint32_t end_segment);

#endif
