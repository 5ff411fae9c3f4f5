// Turns one routine's instructions and labels into bytes, with the shortest jumps that are sure to reach.
// Jump operands are left out of the bytes until the end, so a place is a count of bytes and a count of jumps.
#ifndef MPA_COMPILER_GENERATE_WRITER_H
#define MPA_COMPILER_GENERATE_WRITER_H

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
} CodeWriter;

void writer_start(CodeWriter *writer, uint32_t locals_size);
void writer_finish(CodeWriter *writer, Arena *arena, LinkRoutine *routine); // sets its code and tables
void writer_free(CodeWriter *writer);

static inline Mark writer_mark(const CodeWriter *writer) {
    return (Mark){(uint32_t)writer->code.size, writer->jumps.count};
}

static inline void put_opcode(CodeWriter *writer, Opcode op, DataType type) {
    writer->instruction = writer_mark(writer);
    pcode_put_opcode(&writer->code, op, type);
}

void put_global(CodeWriter *writer, uint32_t section, int32_t offset);
void put_machine_offset(CodeWriter *writer, uint32_t block, uint32_t offset);
void put_routine(CodeWriter *writer, uint32_t number);
void put_target(CodeWriter *writer, Label label);

Label label_new(CodeWriter *writer);
void label_place(CodeWriter *writer, Label label);
void mark_line(CodeWriter *writer, uint32_t file, uint32_t line);

// Returns the offset of the bytes among the routine's constants. Only bytes that no program can change may be shared.
uint32_t add_constant(CodeWriter *writer, const void *bytes, uint32_t size, bool may_share);

// Returns an offset from BP. The slots that were taken after `taken_slots.count` was `count` are released together.
int32_t take_slot(CodeWriter *writer, uint32_t size, bool is_scalar, DataType data);
void release_slots(CodeWriter *writer, uint32_t count);

#endif
