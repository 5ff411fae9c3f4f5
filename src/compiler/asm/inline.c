// `inline`: machine code as a list of numbers, in a statement or as a macro.
#include "compiler/asm/asm.h"
#include "compiler/asm/code.h"
#include "compiler/parse/parser.h"

// NULL if the token names no variable. Inside a function, its name stands for its result.
static Symbol *named_variable(Compiler *c) {
    if (!at(c, TOKEN_IDENTIFIER)) return NULL;
    Symbol *symbol = resolve(c).symbol;
    if (symbol->kind == SYMBOL_FIELD)
        fail(c, E_BAD_INLINE, token_extent(c), "'%s' is a field, and has no address of its own", symbol->spelling);
    if (symbol->kind == SYMBOL_ROUTINE) return symbol->routine->result;
    return symbol->kind == SYMBOL_VARIABLE ? symbol : NULL;
}

// A sign after a variable applies to all that follows it: V - 1 + 3 is V - 4.
static Address parse_displaced(Compiler *c, Symbol *variable) {
    Address address = variable_address(c, variable);
    advance(c);
    bool is_minus = at(c, TOKEN_MINUS);
    if (!accept(c, TOKEN_MINUS) && !accept(c, TOKEN_PLUS)) return address;
    uint32_t displacement = (uint32_t)parse_integer_constant(c);
    address.value = (int32_t)((uint32_t)address.value + (is_minus ? -displacement : displacement));
    return address;
}

// element = ['<' | '>'] (constant | variable [('+' | '-') constant])
static void parse_element(Compiler *c, Stretch *out) {
    Extent start = token_extent(c);
    out->origin = token_origin(c);
    bool is_byte = accept(c, TOKEN_LESS), is_word = !is_byte && accept(c, TOKEN_GREATER);
    Symbol *variable = named_variable(c);
    Address address = variable ? parse_displaced(c, variable) : (Address){.value = parse_integer_constant(c)};
    if (is_byte && address.base != BASE_NONE)
        fail(c, E_BAD_INLINE, extent_since(c, start), "the address of a global variable does not fit in a byte");
    if (is_byte || (!is_word && !variable && !(address.value & 0xFF00)))
        put_byte(out, (uint32_t)address.value);
    else
        put_address(out, PIECE_OFFSET, address);
}

// inline = 'inline' '(' element {'/' element} ')'
static Stretch *parse_inline(Compiler *c, Arena *arena) {
    Stretch *out = stretch_new(c, arena);
    advance(c);
    Extent opener = token_extent(c);
    expect(c, TOKEN_OPEN_PAREN);
    c->nesting.is_in_inline = true;
    do parse_element(c, out);
    while (accept(c, TOKEN_SLASH));
    c->nesting.is_in_inline = false;
    expect_closer(c, TOKEN_CLOSE_PAREN, opener);
    return out;
}

void parse_inline_statement(Compiler *c, Block *block) {
    append(block, machine_statement(c, parse_inline(c, &c->tree_arena)));
}

void parse_inline_macro(Compiler *c, Procedure *macro) {
    macro->macro = parse_inline(c, &c->arena);
}

Node *expand_macro(Compiler *c, const Procedure *macro, Call *call) {
    Stretch *copy = stretch_new(c, &c->tree_arena);
    for (const Piece *piece = macro->macro->first; piece; piece = piece->next)
        memcpy(put_piece(copy, piece->kind, piece->size, piece->address)->bytes, piece->bytes, PIECE_ROOM);
    copy->arguments = (uint32_t)call->pushed;
    if (!call->pushed && !macro->signature.result) { // it is as if its `inline` stood here
        append(&call->block, machine_statement(c, copy));
        return sequence(c, call->block, leaf(c, NODE_INTEGER, NULL));
    }
    add_to_routine(c, copy);
    return call_macro(c, call, copy);
}
