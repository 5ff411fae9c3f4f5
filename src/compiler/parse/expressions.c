// Expressions.
#include "compiler/parse/parser.h"

static Node *parse_literal(Compiler *c) {
    const Token *token = &c->lexer.token;
    Node *node = token->kind == TOKEN_INTEGER ? integer(c, token->integer)
                 : token->kind == TOKEN_REAL  ? real_constant(c, token->real)
                 : token->length == 1         ? typed_integer(c, c->types.character, c->literal[0])
                                              : string_constant(c, c->literal, token->length);
    advance(c);
    return node;
}

// set-constructor = '[' [members {',' members}] ']'
// members = expression ['..' expression]
static Node *parse_set_constructor(Compiler *c) {
    Extent opener = token_extent(c);
    Node *set = set_constant(c, c->types.empty_set, (Set){{0}});
    advance(c);
    if (accept(c, TOKEN_CLOSE_BRACKET)) return set;
    do {
        Node *low = parse_ordinal(c);
        set = set_members(c, set, low, accept(c, TOKEN_RANGE) ? parse_ordinal(c) : NULL);
    } while (accept(c, TOKEN_COMMA));
    expect_closer(c, TOKEN_CLOSE_BRACKET, opener);
    return set;
}

static Node *parse_factor(Compiler *c);
static Node *parse_iso_negation(Compiler *c);

static Node *parse_operand(Compiler *c) {
    TokenKind kind = c->lexer.token.kind;
    Extent start = token_extent(c);
    switch (kind) {
    case TOKEN_CARET: lexer_reread_as_string(c); return parse_literal(c);
    case TOKEN_INTEGER:
    case TOKEN_REAL: return parse_literal(c);
    case TOKEN_TEXT: return parse_selectors(c, parse_literal(c), start, WANT_VALUE);
    case TOKEN_OPEN_BRACKET: return parse_set_constructor(c);
    case TOKEN_MINUS:
        if (c->lexer.dialect) return parse_iso_negation(c);
        __attribute__((fallthrough));
    case TOKEN_NOT:
    case TOKEN_PLUS: advance(c); return apply_unary(c, kind, parse_factor(c));
    default: return parse_designator(c, WANT_VALUE);
    }
}

// factor = number | string | set-constructor | ('not' | '+' | '-') factor | designator
static Node *parse_factor(Compiler *c) {
    Extent start = token_extent(c);
    enter_rule(c);
    Node *node = parse_operand(c);
    leave_rule(c);
    node->extent = extent_since(c, start);
    if (!node->type) fail(c, E_BAD_ROUTINE_REFERENCE, node->extent, "a procedure has no value");
    return node;
}

typedef enum { NO_OPERATOR, RELATIONAL, ADDING, MULTIPLYING } Precedence;

static const uint8_t precedences[TOKEN_COUNT] = {
    [TOKEN_EQUAL] = RELATIONAL,
    [TOKEN_NOT_EQUAL] = RELATIONAL,
    [TOKEN_LESS] = RELATIONAL,
    [TOKEN_LESS_EQUAL] = RELATIONAL,
    [TOKEN_GREATER] = RELATIONAL,
    [TOKEN_GREATER_EQUAL] = RELATIONAL,
    [TOKEN_IN] = RELATIONAL,
    [TOKEN_PLUS] = ADDING,
    [TOKEN_MINUS] = ADDING,
    [TOKEN_OR] = ADDING,
    [TOKEN_XOR] = ADDING,
    [TOKEN_STAR] = MULTIPLYING,
    [TOKEN_SLASH] = MULTIPLYING,
    [TOKEN_DIV] = MULTIPLYING,
    [TOKEN_MOD] = MULTIPLYING,
    [TOKEN_AND] = MULTIPLYING,
    [TOKEN_SHL] = MULTIPLYING,
    [TOKEN_SHR] = MULTIPLYING,
    [TOKEN_AMPERSAND] = MULTIPLYING,
    [TOKEN_EXCLAMATION] = ADDING,
    [TOKEN_HASH] = ADDING,
};

// Reads factors that are joined by operators of at least this precedence.
static Node *parse_operators(Compiler *c, Precedence least) {
    Extent start = token_extent(c);
    Node *left = parse_factor(c);
    for (Precedence precedence; (precedence = precedences[c->lexer.token.kind]) >= least;) {
        TokenKind token = c->lexer.token.kind;
        if (token == TOKEN_SLASH && c->nesting.is_in_inline) break;
        advance(c);
        Node *right = parse_operators(c, precedence + 1);
        Node *own = c->lexer.dialect ? c->lexer.dialect->binary(c, token, left, right) : NULL;
        left = own ? own : apply_binary(c, token, left, right);
        left->extent = extent_since(c, start);
        if (precedence == RELATIONAL) break;
    }
    return left;
}

// In ISO 7185 a sign belongs to a whole term: -7 mod 3 is -(7 mod 3).
static Node *parse_iso_negation(Compiler *c) {
    bool starts_term = precedences[c->lexer.previous_kind] != MULTIPLYING;
    advance(c);
    return c->lexer.dialect->negation(c, starts_term ? parse_operators(c, MULTIPLYING) : parse_factor(c));
}

// simple-expression = term {('+' | '-' | 'or' | 'xor') term}
// term = factor {('*' | '/' | 'div' | 'mod' | 'and' | 'shl' | 'shr') factor}
Node *parse_simple_expression(Compiler *c) {
    return parse_operators(c, ADDING);
}

// expression = simple-expression [('=' | '<>' | '<' | '<=' | '>' | '>=' | 'in') simple-expression]
Node *parse_expression(Compiler *c) {
    return parse_operators(c, RELATIONAL);
}

static const char *why_not_a_value(const Procedure *routine, const Type *type) {
    if (routine->owner) return "it is a method";
    if (routine->parent) return "it is nested in another routine";
    if (routine->is_interrupt) return "it is an interrupt procedure";
    if (!routine->is_far) return "it is near; add 'far;' after its heading, or compile it under {$F+}";
    return same_signature(&routine->signature, type->signature, false) ? NULL : "its parameters or its result differ";
}

// procedural-value = 'nil' | routine | variable
Node *parse_value_for(Compiler *c, Type *type) {
    if (type->kind != TYPE_PROCEDURE) return parse_expression(c);
    if (accept(c, TOKEN_NIL)) return typed_integer(c, type, 0);
    Node *value = parse_reference(c, WANT_ADDRESS);
    if (!is_operation(value, OP_ROUTINE_ADDR)) return value;
    const char *reason = why_not_a_value(value->routine, type);
    if (!reason) return retyped(c, value, type);
    const Symbol *symbol = value->routine->symbol;
    report(c, E_BAD_ROUTINE_REFERENCE, value->extent, "'%s' cannot be a value of type %s", symbol->spelling,
           type_text(c, type));
    hint(c, "%s", reason);
    note(c, symbol->extent, "it is declared here");
    abandon(c);
}

void fail_kind(Compiler *c, ErrorCode code, Node *value, const char *wanted) {
    report(c, code, value->extent, "expected %s, found %s", wanted, type_text(c, value->type));
    explain_wide_character(c, value);
    abandon(c);
}

Node *as_condition(Compiler *c, Node *value) {
    return c->lexer.is_baci && value->type->kind == TYPE_INTEGER ? is_nonzero(c, value) : value;
}

Node *parse_condition(Compiler *c) {
    Node *value = as_condition(c, parse_expression(c));
    if (value->type->kind != TYPE_BOOLEAN) fail_kind(c, E_BOOLEAN_EXPECTED, value, "a Boolean expression");
    return value;
}

Node *parse_ordinal(Compiler *c) {
    Node *value = parse_expression(c);
    if (!is_ordinal(value->type)) fail_kind(c, E_ORDINAL_EXPECTED, value, "an ordinal expression");
    return value_of(c, value);
}

Node *parse_integer(Compiler *c) {
    Node *value = parse_expression(c);
    if (value->type->kind != TYPE_INTEGER) fail_kind(c, E_INTEGER_EXPECTED, value, "an integer expression");
    return value;
}

Node *parse_number(Compiler *c) {
    Node *value = parse_expression(c);
    if (!is_number(value->type)) fail_kind(c, E_NUMBER_EXPECTED, value, "an integer or real expression");
    return value_of(c, value);
}

Node *parse_character(Compiler *c) {
    Node *value = parse_expression(c);
    if (value->type->kind != TYPE_CHAR) fail_kind(c, E_CHARACTER_EXPECTED, value, "a Char expression");
    return value;
}

Node *require_stringlike(Compiler *c, Node *value) {
    if (!is_stringlike(value->type)) fail_kind(c, E_STRING_EXPECTED, value, "a string expression");
    return value;
}

Node *parse_stringlike(Compiler *c) {
    return require_stringlike(c, parse_expression(c));
}

Node *parse_pointer(Compiler *c) {
    Node *value = parse_expression(c);
    if (value->type->kind != TYPE_POINTER) fail_kind(c, E_POINTER_EXPECTED, value, "a pointer");
    return value;
}
