// Standard routines on numbers, ordinals and sets.
#include "compiler/standard/routines.h"

// Abs(number), Sqr(number)
Node *standard_abs_or_sqr(Compiler *c, int variant) {
    Node *number = only_argument(c, parse_number);
    if (number->type->kind == TYPE_INTEGER) return integer_function(c, (Opcode)variant, number);
    return real_function(c, variant == OP_ABS ? REAL_ABS : REAL_SQR, number);
}

// Sqrt(number) and the like
Node *standard_real_function(Compiler *c, int variant) {
    return real_function(c, (RealOperation)variant, only_argument(c, parse_number));
}

Node *standard_pi(Compiler *c, int variant) {
    (void)variant;
    return real_constant(c, 3.14159265358979323846264338327950288L);
}

static Node *random_fraction(Compiler *c, Node *seed) {
    Type *wide = c->types.double_real;
    // Under $N+ the seed counts as signed, and a half is added: the same as flipping its top bit.
    if (switch_is_on(c, 'N')) seed = binary(c, OP_XOR, c->types.longint, seed, integer(c, INT32_MIN));
    Node *whole = operation(c, OP_FLOAT_FROM_UNSIGNED, wide, OPERANDS(seed));
    return operation(c, OP_FLOAT_MUL, c->types.real, OPERANDS(whole, to_real(c, real_constant(c, 0x1p-32L), wide)));
}

// Random[(range)]
Node *standard_random(Compiler *c, int variant) {
    enum { MULTIPLIER = 134775813 };
    (void)variant;
    Type *longint = c->types.longint;
    Block block = {0};
    Node *seed = system_variable(c, "RandSeed"), *range = NULL;
    if (accept(c, TOKEN_OPEN_PAREN)) {
        range = close_arguments(c, parse_integer(c));
        range = without_statements(c, &block, exactly(c, range, c->types.word));
    }
    Node *product = binary(c, OP_MUL, longint, seed, integer(c, MULTIPLIER));
    append_store(c, &block, seed, binary(c, OP_ADD, longint, product, integer(c, 1)));
    block.has_call = true;
    return sequence(c, block, range ? binary(c, OP_MUL_HIGH, c->types.word, seed, range) : random_fraction(c, seed));
}

// Ord(ordinal)
Node *standard_ord(Compiler *c, int variant) {
    (void)variant;
    Node *value = only_argument(c, parse_ordinal);
    const Type *type = value->type;
    if (value->kind == NODE_INTEGER) return integer(c, value->low);
    if (type->kind == TYPE_INTEGER) return retyped(c, value, value->type);
    return retyped(c, value, subrange_type(c, c->types.integer, type->low, type->high));
}

// Chr(integer), Lo, Hi, Swap and Odd
Node *standard_bits(Compiler *c, int variant) {
    const PredefinedTypes *types = &c->types;
    Node *value = only_argument(c, parse_integer), *result;
    switch (variant) {
    case BITS_CHR: return narrowed(c, value, types->character);
    case BITS_ODD: return binary(c, OP_AND, types->boolean, low_bits(value, 1), integer(c, 1));
    case BITS_LO: result = narrowed(c, value, types->byte); break;
    case BITS_HI:
        result = narrowed(c, binary(c, OP_SHR, types->byte, low_bits(value, 2), integer(c, 8)), types->byte);
        break;
    default: result = unary(c, OP_SWAP, types->word, low_bits(value, 2)); break;
    }
    return result->kind == NODE_INTEGER ? integer(c, result->low) : result;
}

// Succ(ordinal), Pred(ordinal)
Node *standard_step(Compiler *c, int variant) {
    return ordinal_step(c, (Opcode)variant, only_argument(c, parse_ordinal));
}

// Low(type or variable), High(type or variable)
Node *standard_bound(Compiler *c, int is_high) {
    open_arguments(c);
    Extent start = token_extent(c);
    Type *type;
    parse_type_or_variable(c, &type);
    if (!is_ordinal(type) && type->kind != TYPE_ARRAY && type->kind != TYPE_STRING)
        fail(c, E_ORDINAL_TYPE_EXPECTED, extent_since(c, start), "expected an ordinal, array or string, found %s",
             type_text(c, type));
    close_arguments(c, NULL);
    if (type->is_open || type->kind == TYPE_STRING) return is_high ? high_bound(c, type) : integer(c, 0);
    if (type->kind == TYPE_ARRAY) type = type->index;
    int32_t bound = is_high ? type->high : type->low;
    return type->kind == TYPE_INTEGER ? integer(c, bound) : typed_integer(c, type, bound);
}

// The address of a variable that is both read and written is computed twice, unless that is long work.
static Node *updatable(Compiler *c, Block *block, Node *variable, const Node *amount) {
    enum { MOST_REPEATED_HEIGHT = 6 };
    bool has_calls = (variable->flags | amount->flags) & HAS_CALL;
    return variable->height > MOST_REPEATED_HEIGHT && !has_calls ? kept_place(c, block, variable) : variable;
}

static Node *moved_pointer(Compiler *c, Opcode op, Node *pointer, Node *count) {
    int32_t size = (int32_t)pointer->type->base->size, step = op == OP_SUB ? -size : size;
    Node *bytes = low_bits(count, 2);
    if (step != 1) bytes = binary(c, OP_MUL, c->types.longint, bytes, integer(c, step));
    return binary(c, OP_FAR_ADD, pointer->type, pointer, bytes);
}

// Inc(variable [, amount]), Dec(variable [, amount])
// $R+ checks only a type that does not fill its bytes, and $Q+ checks nothing.
void standard_increment(Compiler *c, Block *block, int variant) {
    open_arguments(c);
    Node *variable = parse_writable(c), *result;
    Type *type = variable->type;
    if (!is_ordinal(type) && (type->kind != TYPE_POINTER || type == c->types.pointer))
        fail_kind(c, E_ORDINAL_VARIABLE_EXPECTED, variable, "an ordinal variable or a typed pointer");
    if (type->sync) fail_kind(c, E_TYPE_MISMATCH, variable, "an ordinary variable (a semaphore takes wait and signal)");
    Node *amount = close_arguments(c, accept(c, TOKEN_COMMA) ? parse_integer(c) : integer(c, 1));
    variable = updatable(c, block, variable, amount);
    if (type->kind == TYPE_POINTER) {
        result = moved_pointer(c, (Opcode)variant, variable, amount);
    } else if (switch_is_on(c, 'R') && type->kind != TYPE_BOOLEAN &&
               !range_within(data_range(type->data), type_range(type))) {
        result = checked(c, OP_CHECK_RANGE, binary(c, (Opcode)variant, type, variable, amount), type_range(type));
    } else {
        result = binary(c, (Opcode)variant, type, variable, low_bits(amount, type->size));
    }
    append_store(c, block, variable, result);
}

// Include(set, member), Exclude(set, member)
void standard_include(Compiler *c, Block *block, int variant) {
    open_arguments(c);
    Node *set = parse_writable(c);
    next_argument(c);
    Node *member = parse_ordinal(c);
    if (set->type->kind != TYPE_SET) fail_kind(c, E_OPERAND_TYPES, set, "a set variable");
    if (!same_ordinal_family(member->type, set->type->base)) fail_mismatch(c, member, set->type->base);
    Node *single = close_arguments(c, set_members(c, set_constant(c, c->types.empty_set, (Set){{0}}), member, NULL));
    set = updatable(c, block, set, member);
    append_store(c, block, set, ordered(set_operation(c, (Opcode)variant, set, single), ORDER_RIGHT));
}
