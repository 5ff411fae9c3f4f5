// Turns one routine's instructions and labels into bytes, with the shortest jumps that are sure to reach.
// Jump operands are left out of the bytes until the end, so a place is a count of bytes and a count of jumps.
#ifndef MPA_COMPILER_GENERATE_ASSEMBLER_H
#define MPA_COMPILER_GENERATE_ASSEMBLER_H

#include "link/link.h"

typedef uint32_t Label;

typedef struct {
    uint32_t bytes, jumps;
} Mark;

typedef struct {
    Mark instruction; // that it is relative to
    uint32_t at;      // in the bytes
    Label label;
    uint32_t before; // the bytes of all earlier jumps
    uint8_t width, needed;
} Jump;

typedef struct {
    Mark mark;
    uint32_t file, line;
} LineMark;

typedef struct {
    Mark mark;
    Fixup fixup;
} FixupMark;

// A place for temporaries in the frame. It holds scalars of one DataType, or else structures of one size.
typedef struct {
    int32_t offset;
    uint32_t shape;
    bool is_taken;
} Slot;

// Its arrays are kept from one routine to the next.
typedef struct {
    Buffer code, constants, output;
    size_t shared_start; // the constants from here on are ones that no program can change
    Mark instruction;    // the start of the latest
    ARRAY(Mark) labels;
    ARRAY(Jump) jumps;
    ARRAY(LineMark) lines;
    ARRAY(FixupMark) fixups;
    ARRAY(Slot) slots;
    ARRAY(uint32_t) taken_slots; // in the order of taking
    uint32_t frame_size;
} Assembler;

void assembler_start(Assembler *assembler, uint32_t locals_size);
void assembler_finish(Assembler *assembler, Arena *arena, LinkRoutine *routine); // sets its code and tables
void assembler_free(Assembler *assembler);

static inline Mark assembler_mark(const Assembler *assembler) {
    return (Mark){(uint32_t)assembler->code.size, assembler->jumps.count};
}

static inline void put_opcode(Assembler *assembler, Opcode op, DataType type) {
    assembler->instruction = assembler_mark(assembler);
    pcode_put_opcode(&assembler->code, op, type);
}

void put_global(Assembler *assembler, uint32_t section, int32_t offset);
void put_machine_offset(Assembler *assembler, uint32_t block, uint32_t offset);
void put_routine(Assembler *assembler, uint32_t number);
void put_target(Assembler *assembler, Label label);

Label label_new(Assembler *assembler);
void label_place(Assembler *assembler, Label label);
void mark_line(Assembler *assembler, uint32_t file, uint32_t line);

// Returns the offset of the bytes among the routine's constants. Only bytes that no program can change may be shared.
uint32_t add_constant(Assembler *assembler, const void *bytes, uint32_t size, bool may_share);

// Returns an offset from BP. The slots that were taken after `taken_slots.count` was `count` are released together.
int32_t take_slot(Assembler *assembler, uint32_t size, bool is_scalar, DataType data);
void release_slots(Assembler *assembler, uint32_t count);

#endif
