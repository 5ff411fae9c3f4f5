// The MEMORY operations of opcodes.def in their general form.
#include "machine/blocks.h"

#include "machine/planes.h"
#include "ops/string.h"

enum { SPANS = 2, COPY_SIZE = SEGMENT_SIZE + 64 };

static bool apply(Opcode op, const Span *spans, const int32_t *values, int32_t *result) {
    switch (op) {
#define SPAN(number) spans[number]
#define INTEGER(number) values[number]
#define OPCODE(...)
#define TYPED(...)
#define UNARY(...)
#define BINARY(...)
#define CHECKED_UNARY(...)
#define CHECKED_BINARY(...)
// clang-format off
#define MEMORY(name, function, shape, ...) case OP_##name: return function(SHAPE_##shape(SPAN, INTEGER));
#include "pcode/opcodes.def"
    // clang-format on
    default: __builtin_unreachable();
    }
}

// An operand wraps round its segment or reaches ROM. So work on copies of whole segments, and store what changed.
static void apply_to_copies(Machine *machine, Opcode op, const int32_t *values, int32_t *result) {
    uint8_t *copies = alloc_zeroed((size_t)(SPANS + 1) * COPY_SIZE), *original = copies + (size_t)SPANS * COPY_SIZE;
    Span spans[SPANS] = {{copies, SEGMENT_SIZE}, {copies + COPY_SIZE, SEGMENT_SIZE}};
    for (int i = 0; i < SPANS && opcodes[op].pops[i] != 'I'; i++)
        machine_read(machine, (Far)values[i], spans[i].at, SEGMENT_SIZE);
    memcpy(original, copies, SEGMENT_SIZE);
    apply(op, spans, values, result);
    for (uint32_t i = 0; i < SEGMENT_SIZE; i++)
        if (copies[i] != original[i]) machine_write(machine, far_add((Far)values[0], i), &copies[i], 1);
    free(copies);
}

// The VGA's planes must see every byte that is read or written, in order.
static bool apply_to_planes(Machine *machine, Opcode op, const int32_t *values) {
    bool writes_planes = machine_is_planar(machine, (Far)values[0]);
    if (op == OP_BLOCK_FILL && writes_planes)
        planes_fill(machine, (Far)values[0], (uint16_t)values[1], (uint8_t)values[2]);
    else if (op == OP_BLOCK_COPY && (writes_planes || machine_is_planar(machine, (Far)values[1])))
        planes_move(machine, (Far)values[0], (Far)values[1], (uint16_t)values[2]);
    else
        return false;
    return true;
}

int32_t blocks_operate(Machine *machine, Opcode op, const int32_t values[MAX_POPS]) {
    Span spans[SPANS] = {machine_span(machine, (Far)values[0]), machine_span(machine, (Far)values[1])};
    int32_t result = 0;
    if (!apply(op, spans, values, &result) && !apply_to_planes(machine, op, values))
        apply_to_copies(machine, op, values, &result);
    return result;
}
