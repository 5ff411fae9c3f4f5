// The operations that opcodes.def defines by a function, applied to the expression stack.
#include "machine/blocks.h"
#include "ops/extended.h"
#include "ops/float.h"
#include "ops/integer.h"
#include "ops/real.h"
#include "step/code.h"

static bool fail(FailedOperation *failure, Opcode op, int error, long double a, long double b) {
    *failure = (FailedOperation){.op = op, .error = error, .a = a, .b = b};
    return false;
}

// clang-format off
bool stepper_operate(Opcode op, StackValue *operands, FailedOperation *failure) {
    StackValue *a = operands, *b = operands + 1, result;
    int error;
    switch (op) {
#define OPCODE(...)
#define TYPED(...)
#define MEMORY(...)
#define UNARY(name, function, A, R, meaning) case OP_##name: a->R = function(a->A); return true;
#define BINARY(name, function, A, B, R, meaning) case OP_##name: a->R = function(a->A, b->B); return true;
#define CHECKED_UNARY(name, function, A, R, meaning) \
    case OP_##name: \
        error = function(a->A, &result.R); \
        return error ? fail(failure, op, error, a->A, 0) : (a->R = result.R, true);
#define CHECKED_BINARY(name, function, A, B, R, meaning) \
    case OP_##name: \
        error = function(a->A, b->B, &result.R); \
        return error ? fail(failure, op, error, a->A, b->B) : (a->R = result.R, true);
#include "pcode/opcodes.def"
    default: __builtin_unreachable();
    }
}
// clang-format on

static uint32_t string_bytes(const Machine *machine, int32_t address) {
    return 1U + *machine_at(machine, (Far)address);
}

static void tell(const Stepper *stepper, const Stepped *stepped, int32_t address, uint32_t size, bool is_store) {
    if (size) stepper->observer.on_access(stepper->observer.context, stepped, (MemoryAccess){address, size, is_store});
}

static void tell_of_loads(const Stepper *stepper, const Stepped *stepped, const int32_t *values) {
    const Machine *machine = stepper->machine;
    Opcode op = stepped->instruction.op;
    const char *shape = opcodes[op].pops;
    bool changes_string =
        op == OP_STRING_APPEND || op == OP_STRING_APPEND_CHAR || op == OP_STRING_DELETE || op == OP_STRING_INSERT;
    if (shape[0] == 'R' || changes_string) tell(stepper, stepped, values[0], string_bytes(machine, values[0]), false);
    if (shape[1] != 'R') return;
    bool is_counted = op == OP_BLOCK_COPY || op == OP_STRING_FROM_CHARS;
    tell(stepper, stepped, values[1], is_counted ? (uint16_t)values[2] : string_bytes(machine, values[1]), false);
}

void stepper_operate_on_memory(Stepper *stepper, const Stepped *stepped, StackValue *operands) {
    Opcode op = stepped->instruction.op;
    int32_t values[MAX_POPS] = {0};
    for (int i = 0; opcodes[op].pops[i]; i++) values[i] = operands[i].i;
    if (stepper->observer.on_access) tell_of_loads(stepper, stepped, values);
    operands[0].i = blocks_operate(stepper->machine, op, values);
    if (!stepper->observer.on_access || opcodes[op].pops[0] != 'W') return;
    uint32_t size = op == OP_BLOCK_COPY   ? (uint16_t)values[2]
                    : op == OP_BLOCK_FILL ? (uint16_t)values[1]
                                          : string_bytes(stepper->machine, values[0]);
    tell(stepper, stepped, values[0], size, true);
}
