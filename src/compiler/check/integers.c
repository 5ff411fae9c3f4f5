// TP7's integer arithmetic: the type of an operation follows from its operands alone, and is often 16 bits wide
// (language/integer-common-type).
#include "compiler/check/check.h"
#include "ops/integer.h"

// The type that an operand counts as: small, Integer, Word or LongInt.
static Type *operand_class(Compiler *c, const Type *type) {
    const PredefinedTypes *types = &c->types;
    if (type->size == 4) return types->longint;
    if (type->low < 0) return types->integer;
    return type->high <= INT16_MAX ? types->small : types->word;
}

static Type *common_type(Compiler *c, const Node *left, const Node *right) {
    Type *a = operand_class(c, left->type), *b = operand_class(c, right->type);
    if (a == b || b == c->types.small) return a;
    return a == c->types.small ? b : c->types.longint;
}

static Opcode checked_form(Opcode op) {
    switch (op) {
    case OP_ADD: return OP_ADD_CHECKED;
    case OP_SUB: return OP_SUB_CHECKED;
    case OP_MUL: return OP_MUL_CHECKED;
    default: return OP_ABS_CHECKED;
    }
}

static bool overflows(Opcode op, int32_t a, int32_t b) {
    int32_t result;
    if (op == OP_ADD) return int_add_checked(a, b, &result);
    if (op == OP_SUB) return int_sub_checked(a, b, &result);
    if (op == OP_MUL) return int_mul_checked(a, b, &result);
    return (op == OP_DIV || op == OP_MOD) && int_div(a, b, &result);
}

// Constants fold in 32 bits, and the result's type follows from its value.
static Node *fold_constants(Compiler *c, Opcode op, Node *left, Node *right) {
    Extent extent = {left->extent.start, c->lexer.previous.end};
    if ((op == OP_DIV || op == OP_MOD) && right->low == 0)
        fail(c, E_DIVISION_BY_ZERO, right->extent, "division by zero");
    if (overflows(op, left->low, right->low)) fail(c, E_OVERFLOW, extent, "this constant does not fit a LongInt");
    return integer(c, binary(c, op, c->types.longint, left, right)->low);
}

// Only a small value can differ from what it is in the common type: beside an unsigned one, a negative one wraps round.
static Node *in_type(Compiler *c, Node *operand, Type *type) {
    return (type == c->types.word || type == c->types.byte) && operand->low < 0 ? narrowed(c, operand, type) : operand;
}

static bool can_swap_operands(Opcode op) {
    return op != OP_SUB && op != OP_DIV && op != OP_MOD && op != OP_SHL && op != OP_SHR;
}

// When the right operand is read, if there is a call on the left (language/order-of-narrow-operands). TP7 swaps the
// operands where it can, so the call comes first. Where it cannot, one that must be widened is loaded before the call.
static Order order_of(Opcode op, const Type *common, const Node *right) {
    if (can_swap_operands(op)) return right->flags & USES_LIBRARY ? ORDER_RIGHT : ORDER_RIGHT_CALLS;
    return right->type->size < common->size ? ORDER_RIGHT_EAGER : ORDER_RIGHT;
}

static Node *overflow_checked(Compiler *c, Opcode op, Type *type, Node *left, Node *right) {
    Order order = order_of(op, type, right);
    if (type->size == 4) return ordered(binary(c, checked_form(op), type, left, right), order);
    Type *machine_type = type == c->types.small && op == OP_MUL ? c->types.word : type; // an unsigned multiplication
    Node *exact = ordered(binary(c, op, type, in_type(c, left, machine_type), in_type(c, right, machine_type)), order);
    return narrowed(c, checked(c, OP_CHECK_OVERFLOW, exact, data_range(machine_type->data)), type);
}

static bool is_power_of_two(const Node *node) {
    return node->kind == NODE_INTEGER && node->low > 0 && (node->low & (node->low - 1)) == 0;
}

// A difference whose first operand is a constant, such as (80 - Length(s)) div 2, is seldom meant to be negative.
static void warn_of_unsigned_division(Compiler *c, Node *dividend, int32_t divisor) {
    Node *difference = low_bits(dividend, 2);
    if (divisor == 1 || dividend->low >= 0 || !is_operation(difference, OP_SUB)) return;
    if (is_constant(difference->operands[0]) || !is_constant(difference->operands[1])) return;
    if (difference->operands[1]->low < divisor) return; // as in (n - 1) div 8, where n counts from 1
    warn(c, W_UNSIGNED_DIVISION, dividend->extent, "if this is negative, 'div %d' gives a large positive number",
         divisor);
    hint(c, "its operands are unsigned, so the division is a shift; cast one to Integer to keep the sign");
}

static Node *division(Compiler *c, Opcode op, Type *type, Node *left, Node *right) {
    if (op == OP_DIV && type->size == 2 && right->kind == NODE_INTEGER && right->low == 0)
        fail(c, E_DIVISION_BY_ZERO, right->extent, "division by zero");
    if (op == OP_DIV && type == c->types.small && is_power_of_two(right)) {
        // TP7 takes the dividend for unsigned, although it may be negative (language/small-operand-quirks).
        warn_of_unsigned_division(c, left, right->low);
        return binary(c, OP_SHR, type, in_type(c, left, c->types.word),
                      integer(c, __builtin_ctz((uint32_t)right->low)));
    }
    if (type->data == DATA_S16) op = op == OP_DIV ? OP_DIV16 : OP_MOD16;
    return binary(c, op, type, in_type(c, left, type), in_type(c, right, type));
}

static bool is_unsigned_byte(const Node *node) {
    return node->kind == NODE_INTEGER ? node->low > INT8_MAX : node->type->data == DATA_U8;
}

// Comparisons and bitwise operators work in 8 bits where they can. Returns that type, or NULL.
static Type *bytewise_type(Compiler *c, const Node *left, const Node *right) {
    const Type *a = left->type, *b = right->type;
    if (a->size != 1 || b->size != 1 || a->low < 0 || b->low < 0) return NULL;
    return is_unsigned_byte(left) || is_unsigned_byte(right) ? c->types.byte : c->types.tiny;
}

Node *integer_operation(Compiler *c, Opcode op, Node *left, Node *right) {
    Type *type = common_type(c, left, right), *bytewise = bytewise_type(c, left, right);
    Order order = order_of(op, type, right);
    if (is_comparison(op)) {
        Type *compared = bytewise ? bytewise : type;
        return ordered(binary(c, op, c->types.boolean, in_type(c, left, compared), in_type(c, right, compared)), order);
    }
    if (left->kind == NODE_INTEGER && right->kind == NODE_INTEGER) return fold_constants(c, op, left, right);
    if (switch_is_on(c, 'Q') && (op == OP_ADD || op == OP_SUB || op == OP_MUL))
        return overflow_checked(c, op, type, left, right);

    Node *result;
    if (op == OP_DIV || op == OP_MOD) {
        result = division(c, op, type, left, right);
    } else if (op == OP_SHL) {
        result = binary(c, op, type, low_bits(left, type->size), low_bits(right, 1));
    } else if (op == OP_SHR) {
        result = binary(c, op, type, type->size == 2 ? in_type(c, left, c->types.word) : left, low_bits(right, 1));
    } else {
        if (bytewise && op >= OP_AND && op <= OP_XOR) type = bytewise;
        result = binary(c, op, type, low_bits(left, type->size), low_bits(right, type->size));
    }
    if (type->size == 4 && (op == OP_MUL || (!can_swap_operands(op) && op != OP_SUB))) result->flags |= USES_LIBRARY;
    return narrowed(c, ordered(result, order), type);
}

// The type of `not`, Succ and Pred, which keep even 8 bits.
static Type *own_type(Compiler *c, const Type *type) {
    if (type->size > 1) return operand_class(c, type);
    return type->low < 0 ? c->types.shortint : type->data == DATA_S8 ? c->types.tiny : c->types.byte;
}

Node *integer_function(Compiler *c, Opcode op, Node *operand) {
    if (operand->kind == NODE_INTEGER && op != OP_SQR) return integer(c, unary(c, op, c->types.longint, operand)->low);
    if (op == OP_NOT) {
        Type *type = own_type(c, operand->type);
        return narrowed(c, unary(c, op, type, low_bits(operand, type->size)), type);
    }
    Type *type = operand_class(c, operand->type)->high > INT16_MAX ? c->types.longint : c->types.integer;
    // TP7 does not check the square of a LongInt: see cases/language/checked-longints.
    bool is_checked = switch_is_on(c, 'Q') && !(op == OP_SQR && type->size == 4);
    if (!is_checked) return narrowed(c, unary(c, op, type, operand), type);
    if (type->size == 2) return checked(c, OP_CHECK_OVERFLOW, unary(c, op, type, operand), type_range(type));
    return op == OP_NEG ? binary(c, OP_SUB_CHECKED, type, integer(c, 0), operand)
                        : unary(c, checked_form(op), type, operand);
}

Node *ordinal_step(Compiler *c, Opcode op, Node *operand) {
    Type *type = operand->type;
    Node *one = integer(c, 1);
    if (operand->kind == NODE_INTEGER) {
        Node *result = fold_constants(c, op, operand, one);
        return type->kind == TYPE_INTEGER ? result : retyped(c, result, type->base);
    }
    // The result may lie outside the operand's type, so it gets one that $R+ will check.
    Type *wide = own_type(c, type);
    if (type->kind != TYPE_INTEGER) {
        wide = subrange_type(c, type, wide->low, wide->high);
        wide->name = type_text(c, type->base);
    }
    if (!switch_is_on(c, 'Q')) return narrowed(c, binary(c, op, wide, low_bits(operand, wide->size), one), wide);
    if (wide->size == 4) return binary(c, checked_form(op), wide, operand, one);
    return checked(c, OP_CHECK_OVERFLOW, binary(c, op, wide, operand, one), data_range(wide->data));
}
