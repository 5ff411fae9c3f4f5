// Declaring identifiers, and finding what they stand for.
#include <stdio.h>

#include "compiler/concordance.h"
#include "compiler/concurrent/concurrent.h"
#include "compiler/os9/everywhere.h"
#include "compiler/parse/parser.h"

Scope *current_scope(Compiler *c) {
    if (c->nesting.routine) return &c->nesting.routine->scope;
    return c->nesting.monitor ? &c->nesting.monitor->names.scope : &c->module->scope;
}

Scope *scope_of_body(Compiler *c) {
    return c->nesting.routine->symbol ? &c->nesting.routine->scope : &c->module->scope;
}

void fail_duplicate(Compiler *c, const Symbol *earlier) {
    report(c, E_DUPLICATE_IDENTIFIER, token_extent(c), "duplicate identifier '%s'", earlier->spelling);
    note(c, earlier->extent, "it is first declared here");
    abandon(c);
}

Symbol *declare_name(Compiler *c, Scope *scope, Name *name, const char *spelling) {
    const Symbol *earlier = scope_find(scope, name);
    const Procedure *routine = c->nesting.routine;
    if (!earlier && routine && routine->owner && scope == &routine->scope)
        earlier = find_member(c, routine->owner, name);
    if (earlier) fail_duplicate(c, earlier);
    Symbol *symbol = symbol_new(c, name, spelling, token_extent(c));
    symbol->is_private = c->module->state != MODULE_IN_INTERFACE;
    scope_add(c, scope, symbol);
    if (c->concordance) concordance_declare(c, symbol);
    return symbol;
}

Symbol *declare(Compiler *c, Scope *scope) {
    require_at(c, TOKEN_IDENTIFIER);
    Symbol *symbol = declare_name(c, scope, c->lexer.token.name, token_spelling(c));
    advance(c);
    return symbol;
}

// Each unknown name is reported once.
static _Noreturn void fail_unknown(Compiler *c, const Module *unit) {
    Name *name = c->lexer.token.name;
    if (scope_find(&c->unknown_names, name)) abandon(c);
    if (!c->nesting.is_muted) scope_add(c, &c->unknown_names, symbol_new(c, name, name->text, NOWHERE));
    report(c, E_UNKNOWN_IDENTIFIER, token_extent(c), "unknown identifier '%s'", token_spelling(c));
    if (unit)
        explain_unknown_in_scope(c, &unit->scope, name);
    else if (c->last_diagnostic)
        explain_unknown(c, name);
    abandon(c);
}

static void use_symbol(Compiler *c, Symbol *symbol) {
    if (c->concordance) concordance_use(c, token_extent(c), symbol);
    if (symbol->kind == SYMBOL_PENDING && c->result->error_count) abandon(c); // its declaration has been reported
    if (symbol->kind != SYMBOL_LABEL) symbol->is_used = true;
}

// qualified-identifier = [unit '.'] identifier
Meaning resolve(Compiler *c) {
    require_at(c, TOKEN_IDENTIFIER);
    if (c->meaning_position == token_extent(c).start) return c->meaning;
    Meaning meaning = lookup(c, c->lexer.token.name);
    if (!meaning.symbol) meaning.symbol = os9_find_outermost(c, c->lexer.token.name);
    if (!meaning.symbol) meaning.symbol = concurrent_find_name(c);
    if (!meaning.symbol) fail_unknown(c, NULL);
    while (meaning.symbol->kind == SYMBOL_UNIT) {
        const Module *unit = meaning.symbol->unit;
        if (c->concordance) concordance_use(c, token_extent(c), meaning.symbol);
        advance(c);
        expect(c, TOKEN_DOT);
        require_at(c, TOKEN_IDENTIFIER);
        meaning.symbol = find_accessible(c, &unit->scope, c->lexer.token.name);
        if (!meaning.symbol) fail_unknown(c, unit);
    }
    use_symbol(c, meaning.symbol);
    c->meaning_position = token_extent(c).start;
    return c->meaning = meaning;
}

Symbol *resolve_member(Compiler *c, Type *type, ErrorCode missing) {
    if (!at(c, TOKEN_IDENTIFIER)) fail_expected(c, missing, "the name of a field or method");
    Symbol *member = find_member(c, type, c->lexer.token.name);
    if (!member) {
        if (c->concordance) concordance_miss_member(c, type);
        report(c, missing, token_extent(c), "%s has no %s '%s'", type_text(c, type),
               type->kind == TYPE_RECORD ? "field" : "field or method", token_spelling(c));
        explain_unknown_member(c, type, c->lexer.token.name);
        abandon(c);
    }
    use_symbol(c, member);
    return member;
}

// label = identifier | digits
Name *label_name(Compiler *c) {
    enum { MAX_LABEL = 9999 };
    const Token *token = &c->lexer.token;
    if (token->kind == TOKEN_IDENTIFIER) return token->name;
    if (token->kind != TOKEN_INTEGER || token->integer < 0 || token->integer > MAX_LABEL) return NULL;
    char digits[sizeof "-2147483648"];
    return name_intern(c, digits, (size_t)snprintf(digits, sizeof digits, "%d", token->integer));
}
