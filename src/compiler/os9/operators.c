// OS-9 Pascal's operators and selectors. Integers are 16 bits wide, and every operation on them is checked.
#include "compiler/os9/os9.h"

Node *os9_checked(Compiler *c, Opcode check, Node *value, int error) {
    Type *type = check == OP_CHECK_BYTE ? c->types.byte : c->types.integer;
    if (value->kind == NODE_INTEGER && range_within(node_range(value), type_range(type))) return integer(c, value->low);
    if (range_within(node_range(value), type_range(type))) return retyped(c, value, c->types.integer);
    // This check is the one that the engines are fastest at.
    if (error == OS9_SUM_OVERFLOW) return checked(c, OP_CHECK_OVERFLOW, retyped(c, value, type), type_range(type));
    return operation(c, check, type, OPERANDS(value, integer(c, error)));
}

static Node *arithmetic(Compiler *c, Opcode op, Node *left, Node *right) {
    Node *exact = binary(c, op, c->types.integer, left, right);
    if (!is_constant(exact)) ordered(exact, ORDER_LEFT);
    return os9_checked(c, OP_CHECK_INTEGER, exact, op == OP_MUL ? OS9_PRODUCT_OVERFLOW : OS9_SUM_OVERFLOW);
}

static Node *remainder_of(Compiler *c, Node *left, Node *right) {
    if (left->low >= 0 && right->low > 0) return arithmetic(c, OP_MOD, left, right);
    return operation(c, OP_ISO_MOD, c->types.integer, OPERANDS(left, right));
}

static Node *integer_binary(Compiler *c, TokenKind token, Node *left, Node *right) {
    switch (token) {
    case TOKEN_PLUS: return arithmetic(c, OP_ADD, left, right);
    case TOKEN_MINUS: return arithmetic(c, OP_SUB, left, right);
    case TOKEN_STAR: return arithmetic(c, OP_MUL, left, right);
    case TOKEN_DIV: return arithmetic(c, OP_DIV, left, right);
    case TOKEN_MOD: return remainder_of(c, left, right);
    case TOKEN_AMPERSAND: return arithmetic(c, OP_AND, left, right);
    case TOKEN_EXCLAMATION: return arithmetic(c, OP_OR, left, right);
    case TOKEN_HASH: return arithmetic(c, OP_XOR, left, right);
    default: return NULL;
    }
}

static bool is_zero(const Node *number) {
    return number->kind == NODE_REAL ? number->real == 0 : number->kind == NODE_INTEGER && number->low == 0;
}

Node *os9_binary(Compiler *c, TokenKind token, Node *left, Node *right) {
    bool left_is_integer = left->type->kind == TYPE_INTEGER;
    // Under mathabort(false) this is no error, so it is left until the program runs.
    if (token == TOKEN_SLASH && is_number(left->type) && is_number(right->type) && is_zero(right))
        return operation(c, OP_REAL_DIV, c->types.real,
                         OPERANDS(to_real(c, left, c->types.real), to_real(c, right, c->types.real)));
    if (left_is_integer && right->type->kind == TYPE_INTEGER) return integer_binary(c, token, left, right);
    if (token == TOKEN_AMPERSAND || token == TOKEN_EXCLAMATION || token == TOKEN_HASH)
        fail_kind(c, E_INTEGER_EXPECTED, left_is_integer ? right : left, "an integer expression");
    if (token == TOKEN_IN && left_is_integer && right->type->kind == TYPE_SET)
        return membership(c, os9_checked(c, OP_CHECK_BYTE, left, OS9_IN_RANGE), right);
    return NULL;
}

Node *os9_negation(Compiler *c, Node *operand) {
    if (operand->type->kind != TYPE_INTEGER) return apply_unary(c, TOKEN_MINUS, operand);
    return arithmetic(c, OP_SUB, integer(c, 0), operand);
}

Node *os9_dereference(Compiler *c, Node *operand) {
    const Type *type = operand->type;
    Type *pointer = c->types.pointer;
    if (is_file(type) && type->base)
        return indirect(c, builtin_call(c, BUILTIN_OS9_BUFFER, pointer, OPERANDS(address_of(c, operand, USE_ANY))),
                        type->base);
    if (type->kind != TYPE_POINTER || type->is_incomplete) return NULL;
    if (switch_is_on(c, 'R'))
        operand =
            operation(c, OP_CHECK_POINTER, c->types.word, OPERANDS(operand, variable_place(c, c->os9->heap_limit)));
    return indirect(c, operation(c, OP_HEAP_ADDRESS, pointer, OPERANDS(operand, system_variable(c, "HeapOrg"))),
                    type->base);
}

Type *os9_char_array(Compiler *c, int32_t low, int32_t high) {
    Type *type = type_new(c, TYPE_ARRAY, (uint32_t)(high - low + 1));
    type->index = subrange_type(c, c->types.integer, low, high);
    type->base = c->types.character;
    type->low = low;
    type->high = high;
    return type;
}

// The rest of: slice = '[' expression 'for' constant ']'
Node *os9_parse_slice(Compiler *c, Node *array, Node *start) {
    const Type *type = array->type;
    if (!is_char_array(type)) fail_kind(c, E_TYPE_MISMATCH, array, "an array of char before 'for'");
    advance(c);
    Node *length = parse_constant(c);
    if (length->type->kind != TYPE_INTEGER) fail_kind(c, E_INTEGER_CONSTANT_EXPECTED, length, "an integer constant");
    require_within(c, length, (Range){1, type->size});
    if (!same_ordinal_family(start->type, type->index)) fail_mismatch(c, start, type->index);
    Range starts = {type->low, type->high - length->low + 1};
    if (is_constant(start)) require_within(c, start, starts);
    Node *first = element_of(c, array, range_checked(c, OP_CHECK_INDEX, start, starts));
    return part_of(c, first, 0, os9_char_array(c, 1, length->low));
}
