// Scopes, and looking names up in them.
#include "compiler/check/tree.h"

enum { FIRST_SLOTS = 8, MOST_UNINDEXED_UNITS = 32 };

Symbol *scope_find(const Scope *scope, const Name *name) {
    if (!scope->slots) return NULL;
    uint32_t slot = name->hash & scope->mask;
    while (scope->slots[slot] && scope->slots[slot]->name != name) slot = (slot + 1) & scope->mask;
    return scope->slots[slot];
}

static void put_in_slot(Scope *scope, Symbol *symbol) {
    uint32_t slot = symbol->name->hash & scope->mask;
    while (scope->slots[slot]) slot = (slot + 1) & scope->mask;
    scope->slots[slot] = symbol;
}

void scope_add(Compiler *c, Scope *scope, Symbol *symbol) {
    if (2 * ++scope->count > scope->mask) {
        uint32_t size = scope->slots ? 4 * (scope->mask + 1) : FIRST_SLOTS;
        scope->slots = ARENA_ARRAY(&c->arena, Symbol *, size);
        scope->mask = size - 1;
        for (Symbol *old = scope->first; old; old = old->next) put_in_slot(scope, old);
    }
    put_in_slot(scope, symbol);
    *(scope->last ? &scope->last->next : &scope->first) = symbol;
    scope->last = symbol;
}

Symbol *symbol_new(Compiler *c, Name *name, const char *spelling, Extent extent) {
    Symbol *symbol = ARENA_NEW(&c->arena, Symbol);
    symbol->name = name;
    symbol->spelling = spelling;
    symbol->extent = extent;
    symbol->module = c->module;
    symbol->level = c->nesting.routine ? (uint8_t)c->nesting.routine->level : 0;
    return symbol;
}

Symbol *hidden_variable(Compiler *c, const char *spelling, Type *type) {
    Symbol *symbol = symbol_new(c, NULL, spelling, NOWHERE);
    symbol->kind = SYMBOL_VARIABLE;
    symbol->type = type;
    return symbol;
}

void make_visible(Compiler *c, const Scope *scope, Node *record) {
    c->nesting.visible = arena_copy(&c->arena, &(Visible){scope, record, c->nesting.visible, NULL}, sizeof(Visible));
}

const Visible *index_imports(Compiler *c, const Visible *imports) {
    uint32_t units = 0, names = 0, size = FIRST_SLOTS;
    for (const Visible *unit = imports; unit; unit = unit->outer) {
        units++;
        names += unit->scope->count;
    }
    if (units <= MOST_UNINDEXED_UNITS) return imports;
    while (size < 2 * names) size *= 2;
    Scope *index = ARENA_NEW(&c->arena, Scope);
    *index = (Scope){ARENA_ARRAY(&c->arena, Symbol *, size), .mask = size - 1};
    for (const Visible *unit = imports; unit; unit = unit->outer)
        for (Symbol *symbol = unit->scope->first; symbol; symbol = symbol->next)
            if (!symbol->is_private && !scope_find(index, symbol->name)) put_in_slot(index, symbol);
    return arena_copy(&c->arena, &(Visible){imports->scope, NULL, imports->outer, index}, sizeof(Visible));
}

Symbol *find_accessible(const Compiler *c, const Scope *scope, const Name *name) {
    Symbol *symbol = scope_find(scope, name);
    return symbol && (!symbol->is_private || symbol->module == c->module) ? symbol : NULL;
}

Symbol *find_member(const Compiler *c, const Type *type, const Name *name) {
    for (; type; type = type->base) {
        Symbol *member = find_accessible(c, type->members, name);
        if (member) return member;
    }
    return NULL;
}

Meaning lookup(const Compiler *c, const Name *name) {
    for (const Visible *visible = c->nesting.visible; visible; visible = visible->outer) {
        if (visible->index) return (Meaning){scope_find(visible->index, name), NULL};
        Symbol *symbol =
            visible->scope ? find_accessible(c, visible->scope, name) : find_member(c, visible->record->type, name);
        if (symbol) return (Meaning){symbol, visible->record};
    }
    return (Meaning){0};
}
