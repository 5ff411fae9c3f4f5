// The linker: drops what a program never uses, gives the rest TP7's addresses, and makes the image.
#ifndef MPA_LINK_LINK_H
#define MPA_LINK_LINK_H

#include "pcode/image.h"

enum { SYSTEM_UNIT = 0, MAIN_UNIT = 1, MAX_DATA_SIZE = 65520, DEFAULT_STACK_SIZE = 16384, MAX_HEAP_SIZE = 655360 };

// What {$M} sets, in bytes.
typedef struct {
    uint32_t stack, heap_min, heap_max;
} MemorySizes;

typedef enum {
    FIXUP_DATA_OFFSET,      // a word: add the section's offset in the data segment
    FIXUP_DATA_SEGMENT,     // a word: add the data segment
    FIXUP_MACHINE_OFFSET,   // a word: add the offset of a block of machine code in its code segment
    FIXUP_MACHINE_SEGMENT,  // a word: add that segment
    FIXUP_MACHINE_DISTANCE, // a word of machine code: add how far the block is from the word's end
    FIXUP_ROUTINE_DISTANCE, // the same, for where a near call enters a routine
    FIXUP_ROUTINE_OFFSET,   // a word: add the offset of the routine's address
    FIXUP_ROUTINE_SEGMENT,  // a word: add its segment
    FIXUP_ROUTINE_NUMBER    // a LEB128. Dropping routines only lowers the numbers, so the new one fits
} FixupKind;

// A reference, from code or data, to a section, a block or a routine. It keeps its target in the program.
typedef struct {
    uint32_t at;
    uint32_t target;
    FixupKind kind;
} Fixup;

typedef struct {
    Routine routine; // its addresses are the linker's to set, and its code is patched in place
    const Fixup *fixups;
    uint32_t fixup_count;
    bool is_live;
    uint32_t final_number;
    uint32_t machine_block, machine_entry; // where it starts, if it has ROUTINE_MACHINE
} LinkRoutine;

// The machine code of one routine, or a code segment of an object file.
typedef struct {
    uint32_t unit, size;
    uint8_t *bytes;
    ARRAY(Fixup) fixups;
    ARRAY(LineEntry) lines;
    bool is_live;
    uint32_t offset;
} MachineBlock;

// The variables of one `var` section, the typed constants of one `const` section, or a method table.
typedef struct {
    uint32_t unit, size;
    bool is_constant, is_aligned;
    Buffer bytes; // of a constant one
    ARRAY(Fixup) fixups;
    bool is_live;
    uint32_t offset;
} Section;

typedef struct {
    Variable variable; // for a global, its offset is within the section
    uint32_t section;
} LinkVariable;

typedef struct {
    bool is_routine;
    uint32_t target, offset;
} LinkAnchor;

// What the compiler has made. Routines, sections and units are numbered in the order of their declarations.
typedef struct {
    Arena arena; // owns the names and code, and passes to the image
    ARRAY(LinkRoutine) routines;
    ARRAY(Section) sections;
    ARRAY(MachineBlock) machine_blocks;
    ARRAY(LinkVariable) variables;
    ARRAY(const char *) unit_names;
    ARRAY(uint32_t) unit_order; // the order of initialisation: System first, the program last
    ARRAY(uint32_t) overlaid_units;
    const char *overlay_name;
    uint32_t memory_kilobytes; // or 0
    ARRAY(const char *) files;
    uint32_t main;
    LinkAnchor anchors[ANCHOR_COUNT];
    MemorySizes memory;
    MemoryRequests requests;
    bool real_is_double, is_protected;
} LinkProgram;

typedef enum {
    LINK_DONE,
    LINK_DATA_TOO_LARGE,
    LINK_OUT_OF_MEMORY,
    LINK_OVERLAY_TOO_LARGE,
    LINK_CODE_TOO_LARGE
} LinkProblem;

typedef struct {
    Image *image; // NULL if there is a problem
    LinkProblem problem;
    uint32_t bytes;   // the size of the data, the overlay or the machine code, or the memory that is lacking
    const char *unit; // that has too much code
} LinkResult;

LinkResult link_program(LinkProgram *program);
void link_program_free(LinkProgram *program);

uint32_t machine_block_new(LinkProgram *program, uint32_t unit, uint32_t size); // of zeros; returns its number

static inline uint32_t machine_entry_offset(const LinkProgram *program, const LinkRoutine *routine) {
    return program->machine_blocks.items[routine->machine_block].offset + routine->machine_entry;
}

#endif
