// Integer instructions: folding them, and tracking the range of their values so that few need narrowing or checking.
#include "base/bounds.h"
#include "compiler/check/check.h"
#include "ops/integer.h"

static const Range any_value = {INT32_MIN, INT32_MAX};

Node *typed_integer(Compiler *c, Type *type, int32_t value) {
    Node *node = leaf(c, NODE_INTEGER, type);
    node->low = node->high = value;
    return node;
}

Node *integer(Compiler *c, int32_t value) {
    const PredefinedTypes *types = &c->types;
    Type *type = value < INT16_MIN || value > UINT16_MAX ? types->longint
                 : value < 0                             ? types->integer
                 : value <= INT8_MAX                     ? types->tiny
                 : value <= UINT8_MAX                    ? types->byte
                 : value <= INT16_MAX                    ? types->small
                                                         : types->word;
    return typed_integer(c, type, value);
}

// Returns false if the instruction would fail, or is not one to fold.
static bool fold(Opcode op, int32_t a, int32_t b, int32_t *result) {
#define FOLD(NAME, call) \
    case OP_##NAME: *result = call; return true
    switch (op) {
        FOLD(ADD, int_add(a, b));
        FOLD(SUB, int_sub(a, b));
        FOLD(MUL, int_mul(a, b));
        FOLD(AND, int_and(a, b));
        FOLD(OR, int_or(a, b));
        FOLD(XOR, int_xor(a, b));
        FOLD(SHL, int_shl(a, b));
        FOLD(SHR, int_shr(a, b));
        FOLD(EQ, int_eq(a, b));
        FOLD(NE, int_ne(a, b));
        FOLD(LT, int_lt(a, b));
        FOLD(LE, int_le(a, b));
        FOLD(GT, int_gt(a, b));
        FOLD(GE, int_ge(a, b));
        FOLD(MAKE_FAR, int_make_far(a, b));
        FOLD(FAR_ADD, int_far_add(a, b));
        FOLD(NEG, int_neg(a));
        FOLD(NOT, int_not(a));
        FOLD(ABS, int_abs(a));
        FOLD(IS_ZERO, int_is_zero(a));
        FOLD(TO_U8, int_to_u8(a));
        FOLD(TO_S8, int_to_s8(a));
        FOLD(TO_U16, int_to_u16(a));
        FOLD(TO_S16, int_to_s16(a));
        FOLD(SWAP, int_swap(a));
    case OP_DIV: return int_div(a, b, result) == 0;
    case OP_MOD: return int_mod(a, b, result) == 0;
    default: return false;
    }
#undef FOLD
}

static int64_t magnitude(Range a) {
    return most(-a.low, a.high);
}

static Range product_range(Range a, Range b) {
    int64_t w = a.low * b.low, x = a.low * b.high, y = a.high * b.low, z = a.high * b.high;
    return (Range){least(least(w, x), least(y, z)), most(most(w, x), most(y, z))};
}

// The values that need no more bits than those of the two ranges.
static Range same_width_range(Range a, Range b) {
    int64_t widest = most(most(a.high, ~a.low), most(b.high, ~b.low)), mask = 0;
    while (mask < widest) mask = 2 * mask + 1;
    return (Range){a.low < 0 || b.low < 0 ? ~mask : 0, mask};
}

static Range and_range(Range a, Range b) {
    if (a.low < 0 && b.low < 0) return same_width_range(a, b);
    return (Range){0, least(a.low < 0 ? b.high : a.high, b.low < 0 ? a.high : b.high)};
}

static Range shr_range(Range a, Range count) {
    int bits = count.low == count.high ? (int)(count.low & 31) : 0;
    return a.low >= 0 ? (Range){0, a.high >> bits} : bits ? (Range){0, UINT32_MAX >> bits} : any_value;
}

static Range quotient_range(Range a, Range b) {
    if (b.low > 0) return (Range){least(a.low / b.low, 0), most(a.high / b.low, 0)};
    return (Range){a.low >= 0 && b.low == 0 ? 0 : -magnitude(a), magnitude(a)};
}

static Range result_range(Opcode op, Range a, Range b) {
    switch (op) {
    case OP_ADD: return (Range){a.low + b.low, a.high + b.high};
    case OP_SUB: return (Range){a.low - b.high, a.high - b.low};
    case OP_MUL: return product_range(a, b);
    case OP_SQR: return (Range){0, magnitude(a) * magnitude(a)};
    case OP_AND: return and_range(a, b);
    case OP_OR:
    case OP_XOR: return same_width_range(a, b);
    case OP_SHL:
        return b.low == b.high ? product_range(a, (Range){1LL << (b.low & 31), 1LL << (b.low & 31)}) : any_value;
    case OP_SHR: return shr_range(a, b);
    case OP_DIV: return quotient_range(a, b);
    case OP_DIV16:
        return (Range){most(quotient_range(a, b).low, INT16_MIN), least(quotient_range(a, b).high, INT16_MAX)};
    case OP_MOD:
    case OP_MOD16: {
        int64_t limit = most(magnitude(b) - 1, 0);
        return (Range){most(least(a.low, 0), -limit), least(most(a.high, 0), limit)};
    }
    case OP_MUL_HIGH: return b.low >= 0 ? (Range){0, most(b.high - 1, 0)} : any_value;
    case OP_NEG: return (Range){-a.high, -a.low};
    case OP_NOT: return (Range){~a.high, ~a.low};
    case OP_ABS: return (Range){0, magnitude(a)};
    case OP_EQ ... OP_GE:
    case OP_IS_ZERO: return (Range){0, 1};
    case OP_UPCASE:
    case OP_TO_U8: return data_range(DATA_U8);
    case OP_TO_S8: return data_range(DATA_S8);
    case OP_SWAP:
    case OP_TO_U16: return data_range(DATA_U16);
    case OP_TO_S16: return data_range(DATA_S16);
    default: return any_value;
    }
}

static Node *with_range(Node *node, Range range) {
    if (!range_within(range, any_value)) range = any_value;
    node->low = (int32_t)range.low;
    node->high = (int32_t)range.high;
    return node;
}

static Node *folded(Compiler *c, Type *type, int32_t value, const Node *first) {
    Node *node = typed_integer(c, type, value);
    node->extent = first->extent;
    return node;
}

Node *unary(Compiler *c, Opcode op, Type *type, Node *operand) {
    int32_t value;
    if (operand->kind == NODE_INTEGER && fold(op, operand->low, 0, &value)) return folded(c, type, value, operand);
    return with_range(operation(c, op, type, OPERANDS(operand)), result_range(op, node_range(operand), any_value));
}

Node *binary(Compiler *c, Opcode op, Type *type, Node *left, Node *right) {
    int32_t value;
    if (left->kind == NODE_INTEGER && right->kind == NODE_INTEGER && fold(op, left->low, right->low, &value))
        return folded(c, type, value, left);
    Node *node = ordered(operation(c, op, type, OPERANDS(left, right)), ORDER_RIGHT);
    return with_range(node, result_range(op, node_range(left), node_range(right)));
}

Node *low_bits(Node *value, uint32_t bytes) {
    while (value->kind == NODE_OPERATION && value->op >= OP_TO_U8 && value->op <= OP_TO_S16 &&
           bytes <= (value->op <= OP_TO_S8 ? 1U : 2U))
        value = value->operands[0];
    return value;
}

Opcode narrowing_to(DataType data) {
    return data == DATA_U8 ? OP_TO_U8 : data == DATA_S8 ? OP_TO_S8 : data == DATA_U16 ? OP_TO_U16 : OP_TO_S16;
}

Node *narrowed(Compiler *c, Node *value, Type *type) {
    Range range = data_range(type->data);
    if (!range_within(node_range(value), range)) value = low_bits(value, type->size);
    if (!range_within(node_range(value), range)) return unary(c, narrowing_to(type->data), type, value);
    return value->type == type && !is_place(value) ? value : retyped(c, value, type);
}

Node *checked(Compiler *c, Opcode check, Node *value, Range range) {
    if (range_within(node_range(value), range)) return value;
    Node *node = operation(c, check, value->type, OPERANDS(value));
    node->immediates[0] = (int32_t)range.low;
    node->immediates[1] = (int32_t)range.high;
    return with_range(node, range);
}
