// Real numbers. An operation is done in one of three formats: the six-byte Real under $N-, the 8087's 80 bits under
// $N+, or 64 bits under --float=double. Constants are always worked out in 80 bits, and rounded once, on use.
#include "compiler/check/check.h"
#include "ops/extended.h"

typedef struct {
    Opcode real, float64, extended;
} Forms;

#define EXACT(NAME) [REAL_##NAME] = {OP_FLOAT_##NAME, OP_FLOAT_##NAME, OP_EXT_##NAME}
#define ROUNDED(NAME) [REAL_##NAME] = {OP_REAL_##NAME, OP_FLOAT_##NAME, OP_EXT_##NAME}
static const Forms forms[] = {
    ROUNDED(ADD), ROUNDED(SUB), ROUNDED(MUL),    ROUNDED(DIV),   EXACT(EQ),    EXACT(NE),
    EXACT(LT),    EXACT(LE),    EXACT(GT),       EXACT(GE),      EXACT(NEG),   EXACT(ABS),
    EXACT(INT),   EXACT(FRAC),  EXACT(TRUNC),    ROUNDED(ROUND), ROUNDED(SQR), ROUNDED(SQRT),
    ROUNDED(SIN), ROUNDED(COS), ROUNDED(ARCTAN), ROUNDED(EXP),   ROUNDED(LN),
};

Node *real_constant(Compiler *c, long double value) {
    Node *node = leaf(c, NODE_REAL, c->types.extended);
    node->type = c->types.real; // for messages; its DataType says that it has not been rounded
    node->real = value;
    return node;
}

bool uses_six_byte_arithmetic(const Compiler *c) {
    return !switch_is_on(c, 'N') && !c->options->real_is_double;
}

void require_8087_for(Compiler *c, const Type *type, Extent extent) {
    if (type->kind != TYPE_REAL || type->data == DATA_REAL || !uses_six_byte_arithmetic(c)) return;
    report(c, E_NEEDS_8087, extent, "values of type %s need the 8087 mode", type->name);
    hint(c, "put {$N+} at the top of the file, or use --switch N+");
    abandon(c);
}

static long double constant_value(const Node *node) {
    return node->kind == NODE_REAL ? node->real : ext_from_int(node->low);
}

static bool is_eighty_bits(const Node *node) {
    return node->type->kind == TYPE_REAL && data_types[node->data].kind == 'x';
}

static Type *working_type(Compiler *c, const Node *left, const Node *right) {
    if (!c->options->real_is_double) return switch_is_on(c, 'N') ? c->types.extended : c->types.real;
    bool is_wide = (is_eighty_bits(left) && !is_constant(left)) || (is_eighty_bits(right) && !is_constant(right));
    return is_wide ? c->types.extended : c->types.real;
}

static Opcode form_for(RealOperation op, const Type *type) {
    return type->data == DATA_REAL     ? forms[op].real
           : type->data == DATA_DOUBLE ? forms[op].float64
                                       : forms[op].extended;
}

static Node *apply(Compiler *c, Opcode op, Type *type, Node *operand) {
    return operation(c, op, type, OPERANDS(operand));
}

// For a consumer that will notice an overflow itself, or pass it on.
static Node *unchecked(Node *value) {
    return is_operation(value, OP_EXT_CHECK) ? value->operands[0] : value;
}

static Node *rounded_constant(Compiler *c, const Node *constant, Type *target) {
    long double value = constant_value(constant);
    double narrow = 0;
    int error = 0;
    switch (target->data) {
    case DATA_REAL: error = ext_to_real(value, &narrow); break;
    case DATA_SINGLE: error = ext_to_single(value, &narrow); break;
    case DATA_DOUBLE: error = ext_to_double(value, &narrow); break;
    case DATA_COMP: error = ext_to_comp(value, &value); break;
    default: break;
    }
    if (error) fail(c, E_CONSTANT_RANGE, constant->extent, "this constant is too large for type %s", target->name);
    Node *node = leaf(c, NODE_REAL, target);
    node->real = data_types[target->data].kind == 'x' ? value : ext_from_float(narrow);
    return node;
}

static Node *to_extended(Compiler *c, Node *number) {
    if (is_eighty_bits(number)) return number;
    return apply(c, number->type->kind == TYPE_INTEGER ? OP_EXT_FROM_INT : OP_EXT_FROM_FLOAT, c->types.extended,
                 number);
}

Node *to_real(Compiler *c, Node *number, Type *target) {
    static const Opcode narrowings[] = {[DATA_REAL] = OP_EXT_TO_REAL,
                                        [DATA_SINGLE] = OP_EXT_TO_SINGLE,
                                        [DATA_DOUBLE] = OP_EXT_TO_DOUBLE,
                                        [DATA_COMP] = OP_EXT_TO_COMP};
    if (is_constant(number)) return rounded_constant(c, number, target);
    if (number->type->kind == TYPE_REAL && number->data == target->data) return number;
    bool is_integer = number->type->kind == TYPE_INTEGER;
    if (target->data == DATA_EXTENDED || (target->data == DATA_COMP && is_integer)) return to_extended(c, number);
    if (is_eighty_bits(number) || target->data == DATA_COMP || (target->data == DATA_REAL && !is_integer))
        return apply(c, narrowings[target->data], target, unchecked(to_extended(c, number)));
    if (is_integer) number = apply(c, OP_FLOAT_FROM_INT, target, number);
    return target->data == DATA_SINGLE ? apply(c, OP_FLOAT_TO_SINGLE, target, number) : number;
}

Node *real_for_text(Compiler *c, Node *value) {
    if (uses_six_byte_arithmetic(c)) return to_real(c, value, c->types.real);
    if (c->options->real_is_double && !is_eighty_bits(value)) value = apply(c, OP_FLOAT_CHECK, c->types.real, value);
    return to_real(c, value, c->types.extended);
}

static Node *fold_reals(Compiler *c, RealOperation op, long double a, long double b, Extent extent) {
    long double result = 0;
    int error = 0;
    switch (op) {
    case REAL_ADD: result = ext_add(a, b); break;
    case REAL_SUB: result = ext_sub(a, b); break;
    case REAL_MUL: result = ext_mul(a, b); break;
    case REAL_DIV: error = ext_div(a, b, &result); break;
    case REAL_EQ: return typed_integer(c, c->types.boolean, ext_eq(a, b));
    case REAL_NE: return typed_integer(c, c->types.boolean, ext_ne(a, b));
    case REAL_LT: return typed_integer(c, c->types.boolean, ext_lt(a, b));
    case REAL_LE: return typed_integer(c, c->types.boolean, ext_le(a, b));
    case REAL_GT: return typed_integer(c, c->types.boolean, ext_gt(a, b));
    default: return typed_integer(c, c->types.boolean, ext_ge(a, b));
    }
    if (error || ext_check(result, &result))
        fail(c, E_BAD_FLOAT_OPERATION, extent,
             error ? "division by zero" : "this constant is too large for any real type");
    return real_constant(c, result);
}

// Whether a comparison in 64 bits would give what one in 80 does.
static bool is_exactly_double(const Node *node) {
    if (node->kind == NODE_REAL) return (long double)(double)node->real == node->real;
    return !is_eighty_bits(node);
}

static Node *with_overflow_check(Compiler *c, Node *value) {
    return is_eighty_bits(value) ? apply(c, OP_EXT_CHECK, value->type, value) : value;
}

Node *real_operation(Compiler *c, RealOperation op, Node *left, Node *right) {
    if (is_constant(left) && is_constant(right))
        return fold_reals(c, op, constant_value(left), constant_value(right),
                          (Extent){left->extent.start, right->extent.end});
    Type *type = working_type(c, left, right);
    Order order = switch_is_on(c, 'N') ? ORDER_LEFT_PLAIN : ORDER_RIGHT;
    bool compares = op >= REAL_EQ;
    if (compares && type == c->types.extended && is_exactly_double(left) && is_exactly_double(right))
        type = c->types.double_real;
    left = to_real(c, left, type);
    right = to_real(c, right, type);
    if (compares) return ordered(operation(c, form_for(op, type), c->types.boolean, OPERANDS(left, right)), order);
    Node *result = operation(c, form_for(op, type), type, OPERANDS(unchecked(left), unchecked(right)));
    return with_overflow_check(c, ordered(result, order));
}

// A folded Round takes halves away from zero, even under $N+.
static Node *fold_to_integer(Compiler *c, RealOperation op, const Node *operand) {
    long double value = constant_value(operand);
    if (op == REAL_ROUND && ext_abs(ext_frac(value)) >= 0.5L) value += value < 0 ? -1 : 1;
    int32_t whole;
    if (ext_trunc(value, &whole)) fail(c, E_CONSTANT_RANGE, operand->extent, "this constant does not fit a LongInt");
    return integer(c, whole);
}

Node *real_function(Compiler *c, RealOperation op, Node *operand) {
    bool gives_integer = op == REAL_TRUNC || op == REAL_ROUND;
    if (is_constant(operand)) {
        if (gives_integer) return fold_to_integer(c, op, operand);
        if (op == REAL_ABS) return real_constant(c, ext_abs(operand->real));
        if (op == REAL_NEG) return real_constant(c, ext_sub(0, operand->real));
    }
    Type *type = working_type(c, operand, operand);
    operand = to_real(c, operand, type);
    if (op == REAL_SQR) return with_overflow_check(c, apply(c, form_for(op, type), type, unchecked(operand)));
    return apply(c, form_for(op, type), gives_integer ? c->types.longint : type, operand);
}
