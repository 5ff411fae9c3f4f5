// The file that holds a program's overlaid code, and the stubs that stand for it in memory.
// docs/image-format.md is the specification.
#ifndef MPA_PCODE_OVERLAY_FILE_H
#define MPA_PCODE_OVERLAY_FILE_H

#include "pcode/image.h"

// A stub starts as TP7's does. An entry for each routine follows.
typedef struct __attribute__((packed, may_alias)) {
    uint16_t trap;          // INT 3Fh
    uint16_t return_offset; // of the newest call from the unit, while it is dropped
    uint32_t file_position;
    uint16_t code_size, fixup_size, entry_count;
    uint16_t next_stub; // from the start of the program's code
    uint16_t load_segment, is_reprieved, next_loaded;
    uint16_t unused[5];
} OverlayStub;

enum {
    OVERLAY_ENTRY_SIZE = 5,
    OVERLAY_UNIT_HEAD = 8,    // bytes before a unit's first routine
    OVERLAY_ROUTINE_HEAD = 4, // bytes before a routine's constants
    OVERLAY_LARGEST_UNIT = SEGMENT_SIZE - 1,
    OVERLAY_MARKED_HEAD = 12, // bytes at the start of a file that tell who wrote it
    OVERLAY_TAIL = 8
};

// The word that holds the segment where an overlaid routine's unit is loaded, or 0.
static inline Far overlay_load_segment_address(const Routine *routine) {
    return far_make(far_segment(routine->address), offsetof(OverlayStub, load_segment));
}

// Moves the code and constants of the overlaid routines to Image.overlay_file, and sets the units' positions and
// checksums.
void overlay_file_make(Image *image);
// Makes a copy of the bytes the Image.overlay_file.
void overlay_file_keep(Image *image, Code file);

// Whether a file that starts so is an overlay file at all, and whether mpa wrote it.
bool overlay_file_recognize(Code head);
bool overlay_file_is_ours(Code head);
// The size of the overlay file that ends with these OVERLAY_TAIL bytes, or 0 if none does.
uint32_t overlay_file_size_by_tail(const uint8_t *tail);
// Cuts an overlay file off the end of another file, and returns it. It is empty if there is none.
Code overlay_file_detach(Code *file);

// Gives a unit's routines their code, from the `code_size` bytes that were read for it. Returns false, with the reason
// in `problem`, unless those are what the linker wrote and pass the verifier.
bool overlay_supply_unit(Image *image, uint32_t unit, const uint8_t *bytes, Buffer *problem);
// The same for every unit, from a whole file.
bool overlay_supply_all(Image *image, Code file, Buffer *problem);

#endif
