// Machine code in the disassembly.
#ifndef MPA_INSPECT_MACHINE_LISTING_H
#define MPA_INSPECT_MACHINE_LISTING_H

#include "host/x86_text.h"
#include "pcode/image.h"

// What is left to be listed of the code that one ASM instruction names. Offsets are in its code segment.
typedef struct {
    const Image *image;
    const Unit *unit;
    const uint8_t *bytes; // of the whole unit
    uint32_t offset, end;
    LineEntry line, next_line;
    bool has_next_line;
} MachineListing;

MachineListing machine_listing_start(const Image *image, const Routine *routine, const Instruction *instruction);

// Moves `line` to the source line of what comes next. Returns false at the end.
bool machine_listing_continues(MachineListing *listing);

// Appends one instruction, or some bytes that are none. Without a decoder, all are such.
void machine_listing_put(MachineListing *listing, X86Text *decoder, Buffer *out);

#endif
