// Designators: whatever starts with a name, and the indexes, fields and carets after it.
#include "compiler/parse/parser.h"
#include "compiler/standard/standard.h"

static Node *marked(Compiler *c, Node *node, Extent start) {
    node->extent = extent_since(c, start);
    return node;
}

static bool names_itself(const Compiler *c, Want want) {
    return want == WANT_ADDRESS && !at(c, TOKEN_OPEN_PAREN) && !at(c, TOKEN_CARET);
}

static Node *parse_member(Compiler *c, const Symbol *member, Node *record, Want want) {
    if (member->kind == SYMBOL_FIELD) return part_of(c, record, (uint32_t)member->offset, member->type);
    if (names_itself(c, want)) return routine_address(c, member->routine);
    return parse_method_call(c, member->routine, record, CALL_NORMAL);
}

static const Procedure *enclosing_method(const Compiler *c) {
    const Procedure *routine = c->nesting.routine;
    while (routine && !routine->owner) routine = routine->parent;
    return routine;
}

static const Procedure *parse_method_name(Compiler *c, Type *object) {
    const Symbol *member = resolve_member(c, object, E_METHOD_EXPECTED);
    if (member->kind != SYMBOL_ROUTINE)
        fail(c, E_METHOD_EXPECTED, token_extent(c), "'%s' is a field, not a method", member->spelling);
    advance(c);
    return member->routine;
}

// The rest of: qualified-method = object-type '.' method
static Node *parse_qualified_method(Compiler *c, Type *object, Extent start, Want want) {
    const Procedure *method = parse_method_name(c, object), *caller = enclosing_method(c);
    if (names_itself(c, want)) return routine_address(c, method);
    if (!caller || !descends_from(caller->owner, object))
        fail(c, E_BAD_ROUTINE_REFERENCE, extent_since(c, start),
             "only a method of %s or of a descendant can call it by its type", object->name);
    return parse_method_call(c, method, variable_place(c, caller->self), CALL_ANCESTOR);
}

// inherited-call = 'inherited' method [arguments]
static Node *parse_inherited(Compiler *c) {
    const Procedure *caller = enclosing_method(c);
    if (!caller || !caller->owner->base)
        fail(c, E_NO_INHERITED, token_extent(c), "'inherited' belongs in a method of an object type that has a parent");
    advance(c);
    return parse_method_call(c, parse_method_name(c, caller->owner->base), variable_place(c, caller->self),
                             CALL_ANCESTOR);
}

// The rest of: typecast = type-identifier '(' (expression | variable) ')'
Node *parse_cast(Compiler *c, Type *type) {
    Extent opener = token_extent(c);
    if (type->is_open) type = c->types.string;
    expect(c, TOKEN_OPEN_PAREN);
    enter_rule(c);
    Node *operand = is_ordinal(type) || type->kind == TYPE_POINTER ? parse_expression(c) : parse_variable(c);
    leave_rule(c);
    expect_closer(c, TOKEN_CLOSE_PAREN, opener);
    return cast(c, operand, type);
}

static Node *parse_named(Compiler *c, Meaning meaning, Extent start, Want want) {
    Symbol *symbol = meaning.symbol;
    if (meaning.record) return parse_member(c, symbol, meaning.record, want);
    switch (symbol->kind) {
    case SYMBOL_CONSTANT: return node_copy(&c->tree_arena, symbol->constant);
    case SYMBOL_VARIABLE: return variable_place(c, symbol);
    case SYMBOL_STANDARD: return parse_standard_function(c, symbol);
    case SYMBOL_TYPE:
        if (symbol->type->kind == TYPE_OBJECT && accept(c, TOKEN_DOT))
            return parse_qualified_method(c, symbol->type, start, want);
        return parse_cast(c, symbol->type);
    default:
        if (names_itself(c, want) && symbol->routine->macro)
            fail(c, E_BAD_ROUTINE_REFERENCE, start, "'%s' is an inline macro, and has no address", symbol->spelling);
        if (names_itself(c, want) && !symbol->routine->is_builtin) return routine_address(c, symbol->routine);
        return parse_call(c, symbol->routine);
    }
}

static _Noreturn void fail_selector(Compiler *c, Node *node, const char *what) {
    report(c, E_BAD_QUALIFIER, token_extent(c), "'%s' is %s, not %s", extent_text(c, node->extent),
           is_place(node) ? format_text(c, "of type %s", type_text(c, node->type)) : "a value", what);
    if (node->kind == NODE_STRING) hint(c, "only a typed constant can be indexed: const Name: string = '...'");
    if (node->type->kind == TYPE_POINTER && node->type != c->types.pointer)
        hint(c, "put '^' first, to reach what it points to");
    abandon(c);
}

// index = '[' expression {',' expression} ']'
static Node *parse_index(Compiler *c, Node *node, Extent start) {
    Extent opener = token_extent(c);
    do {
        bool is_indexable = is_place(node) && (node->type->kind == TYPE_ARRAY || node->type->kind == TYPE_STRING);
        if (!is_indexable && !(node->type == c->types.pchar && switch_is_on(c, 'X')))
            fail_selector(c, node, "an array or a string variable");
        advance(c);
        Node *index = parse_expression(c);
        bool is_slice = at(c, TOKEN_FOR) && c->lexer.dialect;
        node = marked(c, is_slice ? c->lexer.dialect->parse_slice(c, node, index) : element_of(c, node, index), start);
    } while (at(c, TOKEN_COMMA));
    expect_closer(c, TOKEN_CLOSE_BRACKET, opener);
    return node;
}

// field = '.' identifier
static Node *parse_field(Compiler *c, Node *record, Want want) {
    if (!has_members(record->type)) fail_selector(c, record, "a record or an object");
    advance(c);
    const Symbol *member = resolve_member(c, record->type, E_FIELD_EXPECTED);
    advance(c);
    if (member->kind == SYMBOL_ROUTINE && names_itself(c, want) && !at(c, TOKEN_OPEN_BRACKET)) {
        report(c, E_BAD_ROUTINE_REFERENCE, c->lexer.previous, "a method cannot be referred to through a variable");
        hint(c, "its address is @%s.%s", member->routine->owner->name, member->spelling);
        abandon(c);
    }
    return parse_member(c, member, record, WANT_VALUE);
}

static Node *parse_dereference(Compiler *c, Node *pointer) {
    Node *own = c->lexer.dialect ? c->lexer.dialect->dereference(c, pointer) : NULL;
    if (own && accept(c, TOKEN_CARET)) return own;
    if (pointer->type->kind != TYPE_POINTER) fail_selector(c, pointer, "a pointer");
    if (pointer->type->is_incomplete) abandon(c);
    advance(c);
    return indirect(c, pointer, pointer->type->base);
}

// selectors = {index | field | '^' | arguments}
Node *parse_selectors(Compiler *c, Node *node, Extent start, Want want) {
    while (marked(c, node, start)->type) {
        if (node->type->kind == TYPE_PROCEDURE && (want == WANT_VALUE || at(c, TOKEN_OPEN_PAREN) || at(c, TOKEN_CARET)))
            node = parse_indirect_call(c, node);
        else if (at(c, TOKEN_OPEN_BRACKET))
            node = parse_index(c, node, start);
        else if (at(c, TOKEN_DOT))
            node = parse_field(c, node, want);
        else if (at(c, TOKEN_CARET))
            node = parse_dereference(c, node);
        else
            break;
    }
    return node;
}

Node *parse_after_identifier(Compiler *c, Meaning meaning, Extent start, Want want) {
    return parse_selectors(c, parse_named(c, meaning, start, want), start, want);
}

// The value of a procedural variable is what @ gives for it, and can be assigned to.
Node *parse_address_operand(Compiler *c, bool is_typed) {
    enter_rule(c);
    Node *operand = parse_reference(c, WANT_ADDRESS);
    leave_rule(c);
    if (is_operation(operand, OP_ROUTINE_ADDR)) return operand;
    if (operand->type->kind == TYPE_PROCEDURE) return part_of(c, operand, 0, c->types.pointer);
    Node *address = address_of(c, operand, USE_ANY);
    if (is_typed && operand->type->kind != TYPE_UNTYPED && !operand->type->is_open)
        address->type = pointer_type(c, operand->type);
    return address;
}

static Node *parse_primary(Compiler *c) {
    Extent opener = token_extent(c);
    if (at(c, TOKEN_INHERITED)) return parse_inherited(c);
    if (at(c, TOKEN_STRING) || at(c, TOKEN_FILE)) return parse_cast(c, parse_type_identifier(c));
    if (accept(c, TOKEN_NIL)) return typed_integer(c, c->types.pointer, 0);
    if (accept(c, TOKEN_AT)) return parse_address_operand(c, switch_is_on(c, 'T'));
    if (!accept(c, TOKEN_OPEN_PAREN)) fail_expected(c, E_BAD_EXPRESSION, "an expression");
    Node *inner = parse_expression(c);
    expect_closer(c, TOKEN_CLOSE_PAREN, opener);
    return inner;
}

static bool has_value(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_STANDARD) return is_standard_function(symbol);
    return symbol->kind != SYMBOL_PENDING && symbol->kind != SYMBOL_LABEL;
}

// designator = (qualified-identifier | typecast | inherited-call | 'nil' | '@' variable | '(' expression ')') selectors
Node *parse_designator(Compiler *c, Want want) {
    Extent start = token_extent(c);
    if (!at(c, TOKEN_IDENTIFIER)) return parse_selectors(c, parse_primary(c), start, want);
    Meaning meaning = resolve(c);
    if (!has_value(meaning.symbol))
        fail(c, want == WANT_VALUE ? E_BAD_EXPRESSION : E_VARIABLE_EXPECTED, token_extent(c), "'%s' has no value here",
             meaning.symbol->spelling);
    advance(c);
    return parse_after_identifier(c, meaning, start, want);
}

static bool may_start_variable(Compiler *c) {
    if (at(c, TOKEN_IDENTIFIER)) return resolve(c).symbol->kind != SYMBOL_CONSTANT;
    return at(c, TOKEN_OPEN_PAREN) || at(c, TOKEN_AT) || at(c, TOKEN_STRING) || at(c, TOKEN_FILE) ||
           at(c, TOKEN_INHERITED);
}

static _Noreturn void fail_not_variable(Compiler *c, const Node *node) {
    fail(c, E_BAD_VARIABLE, node->extent, "'%s' is not a variable", extent_text(c, node->extent));
}

Node *parse_reference(Compiler *c, Want want) {
    bool is_pointer_constant = at(c, TOKEN_IDENTIFIER) && resolve(c).symbol->kind == SYMBOL_CONSTANT &&
                               resolve(c).symbol->constant->type->kind == TYPE_POINTER;
    if (!may_start_variable(c) && !is_pointer_constant) fail_expected(c, E_VARIABLE_EXPECTED, "a variable");
    enter_rule(c);
    Node *node = parse_designator(c, want);
    leave_rule(c);
    if (!is_variable(node) && !(want == WANT_ADDRESS && is_operation(node, OP_ROUTINE_ADDR)))
        fail_not_variable(c, node);
    return node;
}

Node *parse_variable(Compiler *c) {
    return parse_reference(c, WANT_VARIABLE);
}

Node *require_writable(Compiler *c, Node *node) {
    if (!is_variable(node)) fail_not_variable(c, node);
    if (node->flags & IS_READ_ONLY)
        fail(c, E_BAD_VARIABLE, node->extent, "'%s' cannot be changed: it is a const parameter",
             extent_text(c, node->extent));
    return node;
}

Node *parse_writable(Compiler *c) {
    return require_writable(c, parse_variable(c));
}
