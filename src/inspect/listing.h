// Listings of a verified image, for people to read. They are UTF-8, and safe to send to a terminal.
#ifndef MPA_INSPECT_LISTING_H
#define MPA_INSPECT_LISTING_H

#include "pcode/image.h"

typedef struct {
    bool with_standard_units; // their routines and variables are left out otherwise
    const Buffer *sources;    // the text of each of the image's files, empty if it cannot be had; or NULL
} ListingOptions;

// P-code beside source.
void listing_disassemble(const Image *image, const ListingOptions *options, Buffer *out);
// The memory map, the procedure table and the globals.
void listing_map(const Image *image, const ListingOptions *options, Buffer *out);

// One instruction as the disassembly has it, and what its operands stand for. `variables` are listing_sort_variables'.
void listing_instruction(const Image *image, const uint32_t *variables, const Routine *routine,
                         const Instruction *instruction, Buffer *text, Buffer *remark);

// A part of the memory map.
typedef struct {
    const char *kind; // "system", "code", "data", "stack", "overlays", "heap", "free" or "video"
    const char *name; // a unit's own follows it
    const Unit *unit; // or NULL
    uint32_t segment, size;
} MemoryArea;

typedef ARRAY(MemoryArea) MemoryAreas;

// In the order of their addresses. The caller frees them.
MemoryAreas listing_areas(const Image *image);

// What the listings share.
void listing_put_name(Buffer *out, const char *name);
void listing_put_routine(Buffer *out, const Image *image, const Routine *routine); // as Unit.Outer.Inner
void listing_put_address(Buffer *out, Far address);
void listing_put_flags(Buffer *out, const Routine *routine);     // each after a blank
void listing_pad(Buffer *out, size_t line_start, size_t column); // with at least one blank

// Indexes of the image's variables, by routine and then by offset; globals come first. The caller frees them.
uint32_t *listing_sort_variables(const Image *image);

#endif
