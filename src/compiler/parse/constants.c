// Constant expressions, and the declarations of constants.
#include "compiler/parse/parser.h"

void fail_not_constant(Compiler *c, Extent extent) {
    report(c, E_NOT_CONSTANT, extent, "this cannot be worked out while compiling");
    hint(c, "a constant expression cannot use variables, typed constants or most functions");
    abandon(c);
}

Node *require_constant(Compiler *c, Node *value) {
    if (!is_constant(value)) fail_not_constant(c, value->extent);
    return value;
}

Node *parse_constant(Compiler *c) {
    return require_constant(c, parse_expression(c));
}

int32_t parse_integer_constant(Compiler *c) {
    Node *value = parse_constant(c);
    if (value->type->kind != TYPE_INTEGER)
        fail(c, E_INTEGER_CONSTANT_EXPECTED, value->extent, "expected an integer constant");
    return value->low;
}

// A named integer forgets a typecast: its type follows from its value (language/small-operand-quirks).
Node *lasting_constant(Compiler *c, const Node *value) {
    Node *copy = node_copy(&c->arena, value->type->kind == TYPE_INTEGER ? integer(c, value->low) : value);
    if (value->kind == NODE_STRING) copy->bytes = code_copy(&c->arena, value->bytes.bytes, value->bytes.size);
    if (value->kind == NODE_SET) copy->set = arena_copy(&c->arena, value->set, sizeof(Set));
    return copy;
}

// constant-declaration = identifier ('=' constant | ':' type '=' initializer) ';'
void parse_constant_declaration(Compiler *c, void *section) {
    Symbol *symbol = declare(c, current_scope(c));
    if (accept(c, TOKEN_COLON)) {
        symbol->type = parse_type(c);
        symbol->is_initialized = true;
        allocate_variable(c, symbol, *(uint32_t *)section);
        expect(c, TOKEN_EQUAL);
        parse_first_value(c, symbol);
        symbol->kind = SYMBOL_VARIABLE;
        list_variable(c, symbol);
    } else {
        expect(c, TOKEN_EQUAL);
        symbol->constant = lasting_constant(c, parse_constant(c));
        symbol->kind = SYMBOL_CONSTANT;
    }
    arena_reset(&c->tree_arena);
    end_declaration(c);
}
