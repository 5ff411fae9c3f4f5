// Operators: which rule applies to which types of operands.
#include "compiler/check/check.h"

// What a token does to each kind of operand. NONE where it does not apply.
enum { NONE = -1 };
typedef struct {
    int16_t integer, real, set;
} Operator;

static const Operator operators[TOKEN_COUNT] = {
    [TOKEN_PLUS] = {OP_ADD, REAL_ADD, OP_SET_UNION},
    [TOKEN_MINUS] = {OP_SUB, REAL_SUB, OP_SET_DIFFERENCE},
    [TOKEN_STAR] = {OP_MUL, REAL_MUL, OP_SET_INTERSECTION},
    [TOKEN_SLASH] = {NONE, REAL_DIV, NONE},
    [TOKEN_DIV] = {OP_DIV, NONE, NONE},
    [TOKEN_MOD] = {OP_MOD, NONE, NONE},
    [TOKEN_AND] = {OP_AND, NONE, NONE},
    [TOKEN_OR] = {OP_OR, NONE, NONE},
    [TOKEN_XOR] = {OP_XOR, NONE, NONE},
    [TOKEN_SHL] = {OP_SHL, NONE, NONE},
    [TOKEN_SHR] = {OP_SHR, NONE, NONE},
    [TOKEN_EQUAL] = {OP_EQ, REAL_EQ, OP_SET_EQ},
    [TOKEN_NOT_EQUAL] = {OP_NE, REAL_NE, OP_SET_EQ},
    [TOKEN_LESS] = {OP_LT, REAL_LT, NONE},
    [TOKEN_LESS_EQUAL] = {OP_LE, REAL_LE, OP_SET_LE},
    [TOKEN_GREATER] = {OP_GT, REAL_GT, NONE},
    [TOKEN_GREATER_EQUAL] = {OP_GE, REAL_GE, OP_SET_GE},
};

static _Noreturn void fail_operands(Compiler *c, ErrorCode code, TokenKind token, Node *left, Node *right) {
    const char *sign = token_info[token].text, *a = type_text(c, left->type), *b = type_text(c, right->type);
    Extent extent = {left->extent.start, right->extent.end};
    if (code == E_TYPE_MISMATCH)
        report(c, code, extent, "type mismatch: '%s' between %s and %s", sign, a, b);
    else
        report(c, code, extent, "'%s' does not apply to %s and %s", sign, a, b);
    if (token == TOKEN_AND || token == TOKEN_OR)
        hint(c, "'%s' binds more tightly than a comparison: write (a = b) %s (c = d)", sign, sign);
    if (token == TOKEN_DIV && is_number(left->type)) hint(c, "reals are divided with '/'");
    abandon(c);
}

Node *is_nonzero(Compiler *c, Node *value) {
    return binary(c, OP_NE, c->types.boolean, value, integer(c, 0));
}

Node *logical_not(Compiler *c, Node *condition) {
    static const Opcode opposites[] = {OP_NE, OP_EQ, OP_GE, OP_GT, OP_LE, OP_LT};
    if (condition->kind != NODE_OPERATION || !is_comparison(condition->op))
        return unary(c, OP_IS_ZERO, c->types.boolean, condition);
    Node *opposite = retyped(c, condition, c->types.boolean);
    opposite->op = (uint8_t)opposites[condition->op - OP_EQ];
    return opposite;
}

static Node *boolean_operation(Compiler *c, Opcode op, Node *left, Node *right) {
    Type *boolean = c->types.boolean;
    if (op == OP_XOR || switch_is_on(c, 'B') || (is_constant(left) && is_constant(right)))
        return ordered(binary(c, op, boolean, left, right), ORDER_RIGHT_CALLS);
    if (is_constant(left)) return (left->low != 0) == (op == OP_OR) ? left : retyped(c, right, boolean);
    Node *node = node_new(c, op == OP_AND ? NODE_AND : NODE_OR, boolean, OPERANDS(left, right));
    node->flags |= HAS_STATEMENTS;
    node->high = 1;
    return node;
}

static Node *offset_of(Compiler *c, Node *pointer) {
    return narrowed(c, pointer, c->types.word);
}

// A zero-based array of Char stands for its address, but a string constant does not.
static Node *pointer_operand(Compiler *c, Node *operand) {
    return is_pchar_array(c, operand->type) ? as_pchar(c, operand) : operand;
}

// PChars are ordered and subtracted by their offsets alone. Returns NULL if the operator does not apply.
static Node *pointer_operation(Compiler *c, int op, Node *left, Node *right) {
    if (op == OP_EQ || op == OP_NE) return binary(c, (Opcode)op, c->types.boolean, left, right);
    if ((left->type != c->types.pchar && right->type != c->types.pchar) || !switch_is_on(c, 'X')) return NULL;
    if (is_comparison(op)) return binary(c, (Opcode)op, c->types.boolean, offset_of(c, left), offset_of(c, right));
    return op == OP_SUB ? offset_of(c, binary(c, OP_SUB, c->types.word, left, right)) : NULL;
}

static Node *pchar_sum(Compiler *c, int op, Node *pchar, Node *count) {
    count = low_bits(count, 2);
    return binary(c, OP_FAR_ADD, c->types.pchar, pchar,
                  op == OP_SUB ? unary(c, OP_NEG, c->types.longint, count) : count);
}

static Node *pointer_or_mismatch(Compiler *c, TokenKind token, Node *given_left, Node *given_right) {
    int op = operators[token].integer;
    Node *left = pointer_operand(c, given_left), *right = pointer_operand(c, given_right), *result = NULL;
    Type *a = left->type, *b = right->type, *pchar = switch_is_on(c, 'X') ? c->types.pchar : NULL;
    if (a == pchar && b->kind == TYPE_INTEGER && (op == OP_ADD || op == OP_SUB)) return pchar_sum(c, op, left, right);
    if (b == pchar && a->kind == TYPE_INTEGER && op == OP_ADD) return pchar_sum(c, op, right, left);
    bool match = pointer_fits(c, a, b) || pointer_fits(c, b, a);
    if (match) result = pointer_operation(c, op, left, right);
    if (result) return result;
    fail_operands(c, match || a == b ? E_OPERAND_TYPES : E_TYPE_MISMATCH, token, given_left, given_right);
}

Node *apply_binary(Compiler *c, TokenKind token, Node *left, Node *right) {
    left = value_of(c, left);
    right = value_of(c, right);
    const Type *a = left->type, *b = right->type;
    Operator op = operators[token];
    if (token == TOKEN_IN) {
        if (is_ordinal(a) && b->kind == TYPE_SET) return membership(c, left, right);
    } else if (is_number(a) && is_number(b)) {
        if (a->kind == TYPE_INTEGER && b->kind == TYPE_INTEGER && op.integer != NONE)
            return integer_operation(c, (Opcode)op.integer, left, right);
        if (op.real != NONE) return real_operation(c, (RealOperation)op.real, left, right);
    } else if (same_ordinal_family(a, b) && !(a->kind == TYPE_CHAR && token == TOKEN_PLUS)) {
        if (is_comparison(op.integer)) return integer_operation(c, (Opcode)op.integer, left, right);
        if (a->kind == TYPE_BOOLEAN && op.integer >= OP_AND && op.integer <= OP_XOR)
            return boolean_operation(c, (Opcode)op.integer, left, right);
    } else if (is_stringlike(a) && is_stringlike(b)) {
        if (token == TOKEN_PLUS) return concatenation(c, left, right);
        if (is_comparison(op.integer)) return string_comparison(c, (Opcode)op.integer, left, right);
    } else if (sets_are_compatible(a, b)) {
        Node *result = op.set == NONE ? NULL : set_operation(c, (Opcode)op.set, left, right);
        if (result) return token == TOKEN_NOT_EQUAL ? logical_not(c, result) : result;
    } else {
        return pointer_or_mismatch(c, token, left, right);
    }
    fail_operands(c, E_OPERAND_TYPES, token, left, right);
}

Node *apply_unary(Compiler *c, TokenKind token, Node *operand) {
    operand = value_of(c, operand);
    TypeKind kind = operand->type->kind;
    if (token == TOKEN_PLUS) return retyped(c, operand, operand->type); // TP7 lets it stand before anything
    if (kind == TYPE_INTEGER) return integer_function(c, token == TOKEN_NOT ? OP_NOT : OP_NEG, operand);
    if (kind == TYPE_REAL && token == TOKEN_MINUS) return real_function(c, REAL_NEG, operand);
    if (kind == TYPE_BOOLEAN && token == TOKEN_NOT) return logical_not(c, operand);
    fail(c, E_OPERAND_TYPES, operand->extent, "'%s' does not apply to %s", token_info[token].text,
         type_text(c, operand->type));
}
