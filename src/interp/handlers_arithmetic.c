// Handlers for the common integer operations, in every form of operand.
#include "interp/handlers.h"
#include "ops/set.h"

OP PauseReason arithmetic(Arithmetic operation, int32_t a, int32_t b, Into into, REGISTERS) {
    int32_t result = 0;
    int error = 0;
    switch (operation) {
    case ARITHMETIC_ADD: result = int_add(a, b); break;
    case ARITHMETIC_SUB: result = int_sub(a, b); break;
    case ARITHMETIC_MUL: result = int_mul(a, b); break;
    case ARITHMETIC_AND: result = int_and(a, b); break;
    case ARITHMETIC_OR: result = int_or(a, b); break;
    case ARITHMETIC_XOR: result = int_xor(a, b); break;
    case ARITHMETIC_SHL: result = int_shl(a, b); break;
    case ARITHMETIC_SHR: result = int_shr(a, b); break;
    case ARITHMETIC_DIV: error = ip->detail == OP_DIV ? int_div(a, b, &result) : int_div16(a, b, &result); break;
    default: error = ip->detail == OP_MOD ? int_mod(a, b, &result) : int_mod16(a, b, &result); break;
    }
    if (UNLIKELY(error)) return FAIL(error, a, b, into);
    return deliver(into, result, HERE);
}

// clang-format off
#define DEFINE(operation, place, type, right, into) \
    static PauseReason operation##_##place##_##type##_##right##_##into(REGISTERS) { \
        return arithmetic(ARITHMETIC_##operation, source(PLACE_##place, DATA_##type, HERE), \
                          right_operand(RIGHT_##right, HERE), INTO_##into, HERE); \
    }
#define ENTRY(operation, place, type, right, into) \
    [ARITHMETIC_##operation][PLACE_##place][DATA_##type][RIGHT_##right][INTO_##into] = \
        operation##_##place##_##type##_##right##_##into,
#define EACH_FORM(X) EACH_ARITHMETIC(EACH_DIRECT_SOURCE, EACH_WIDTH, EACH_RIGHT, EACH_WIDE_DESTINATION, X)
EACH_FORM(DEFINE)
const Handler arithmetic_handlers[ARITHMETIC_COUNT][DIRECT_SOURCES][INTEGER_TYPES][RIGHT_COUNT][INTO_8] = {
    EACH_FORM(ENTRY)};
#undef DEFINE
#undef ENTRY

#define ENTRY(verb, place, type, right) [PLACE_##place][DATA_##type][RIGHT_##right] = verb##_##place##_##type##_##right,
#define DEFINE(place, type, right) \
    static PauseReason add_##place##_##type##_##right(REGISTERS) { \
        acc = int_add(source(PLACE_##place, DATA_##type, HERE), right_operand(RIGHT_##right, HERE)); \
        return NEXT; \
    }
EACH_INDIRECT_PLACE(EACH_WIDTH, EACH_RIGHT, DEFINE)
const Handler add_to_place_handlers[PLACE_COUNT][INTEGER_TYPES][RIGHT_COUNT] = {
    EACH_INDIRECT_PLACE(EACH_WIDTH, EACH_RIGHT, ENTRY, add)};
#undef DEFINE

// left * detail + right: the index of a matrix, among others.
#define DEFINE(place, type, right) \
    static PauseReason scaled_add_##place##_##type##_##right(REGISTERS) { \
        acc = int_add(int_mul(source(PLACE_##place, DATA_##type, HERE), ip->detail), right_operand(RIGHT_##right, HERE)); \
        return NEXT; \
    } \
    static PauseReason test_##place##_##type##_##right(REGISTERS) { \
        acc = test_holds(PLACE_##place, DATA_##type, RIGHT_##right, HERE); \
        return NEXT; \
    }
EACH_DIRECT_SOURCE(EACH_WIDTH, EACH_RIGHT, DEFINE)
const Handler scaled_add_handlers[DIRECT_SOURCES][INTEGER_TYPES][RIGHT_COUNT] = {
    EACH_DIRECT_SOURCE(EACH_WIDTH, EACH_RIGHT, ENTRY, scaled_add)};
const Handler test_handlers[DIRECT_SOURCES][INTEGER_TYPES][RIGHT_COUNT] = {
    EACH_DIRECT_SOURCE(EACH_WIDTH, EACH_RIGHT, ENTRY, test)};
#undef DEFINE
#undef ENTRY

#define DEFINE(place, type) \
    static PauseReason check_##place##_##type(REGISTERS) { \
        acc = source(PLACE_##place, DATA_##type, HERE); \
        if (LIKELY(test_holds(PLACE_ACC, DATA_S32, RIGHT_CONSTANT, HERE))) return NEXT; \
        return FAIL(ip->detail == OP_CHECK_OVERFLOW ? ERROR_ARITHMETIC_OVERFLOW : ERROR_RANGE, acc, \
                    ip->low + (int64_t)ip->span, INTO_ACC); \
    }
#define ENTRY(place, type) [PLACE_##place][DATA_##type] = check_##place##_##type,
EACH_DIRECT_SOURCE(EACH_WIDTH, DEFINE)
const Handler check_handlers[DIRECT_SOURCES][INTEGER_TYPES] = {EACH_DIRECT_SOURCE(EACH_WIDTH, ENTRY)};
// clang-format on

// The set is cell 2, with its first byte in `offset` and its size in `stride`.
static PauseReason member_in_accumulator(REGISTERS) {
    acc = set_stored_has(cell(ip, bp, 2), ip->offset, ip->stride, acc);
    return NEXT;
}

static PauseReason member_in_cell(REGISTERS) {
    acc = set_stored_has(cell(ip, bp, 2), ip->offset, ip->stride, load_u8(cell(ip, bp, 0)));
    return NEXT;
}

const Handler member_handlers[DIRECT_SOURCES] = {[PLACE_ACC] = member_in_accumulator, [PLACE_CELL] = member_in_cell};
