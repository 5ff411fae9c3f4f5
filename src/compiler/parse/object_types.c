// Object types: their parents, their methods, and which of those are virtual.
#include "compiler/parse/parser.h"

static void check_dynamic_index(Compiler *c, const Procedure *method, Extent extent) {
    if (method->slot < 1 || method->slot > UINT16_MAX)
        fail(c, E_DUPLICATE_DYNAMIC_INDEX, extent, "a dynamic method's index must be within 1..65535");
    for (const Type *type = method->owner; type; type = type->base) {
        for (const Symbol *other = type->members->first; other; other = other->next) {
            if (other->kind != SYMBOL_ROUTINE || other->routine->binding != BINDING_DYNAMIC) continue;
            if (other->routine->slot != method->slot || other->name == method->symbol->name) continue;
            fail(c, E_DUPLICATE_DYNAMIC_INDEX, extent, "method '%s' has this index already", other->spelling);
        }
    }
}

static _Noreturn void fail_override(Compiler *c, ErrorCode code, const Procedure *method, const Procedure *overridden) {
    const char *problem = code == E_VIRTUAL_EXPECTED ? "must be virtual too" : "must have the same heading";
    report(c, code, token_extent(c), "'%s' overrides a virtual method, so it %s", method->symbol->spelling, problem);
    note(c, overridden->symbol->extent, "it overrides this");
    abandon(c);
}

// binding = ['virtual' [constant] ';']
static void parse_binding(Compiler *c, Procedure *method, const Procedure *overridden) {
    if (!accept_word(c, "virtual")) {
        if (overridden) fail_override(c, E_VIRTUAL_EXPECTED, method, overridden);
        return;
    }
    if (method->role == ROLE_CONSTRUCTOR)
        fail(c, E_VIRTUAL_CONSTRUCTOR, c->lexer.previous, "a constructor cannot be virtual");
    method->binding = overridden ? overridden->binding : at(c, TOKEN_SEMICOLON) ? BINDING_VIRTUAL : BINDING_DYNAMIC;
    if (method->binding == BINDING_DYNAMIC) {
        Extent start = token_extent(c);
        method->slot = (uint32_t)parse_integer_constant(c);
        check_dynamic_index(c, method, extent_since(c, start));
    } else {
        method->slot = overridden ? overridden->slot : method->owner->object->virtual_count++;
    }
    if (overridden && (overridden->slot != method->slot || overridden->role != method->role ||
                       !same_signature(&overridden->signature, &method->signature, false)))
        fail_override(c, E_HEADER_MISMATCH, method, overridden);
    end_declaration(c);
}

// method = ('procedure' | 'function' | 'constructor' | 'destructor') identifier signature ';' binding
// Returns whether it needs a VMT.
static bool parse_method(Compiler *c, Type *object, bool is_private) {
    TokenKind keyword = c->lexer.token.kind;
    advance(c);
    Symbol *symbol = declare_member(c, object, true, is_private);
    Procedure *method = procedure_new(c, symbol);
    method->owner = object;
    method->role = role_of(keyword);
    method->is_far = true;
    parse_signature(c, &method->signature, keyword == TOKEN_FUNCTION);
    end_declaration(c);
    const Symbol *inherited = find_member(c, object->base, symbol->name);
    parse_binding(c, method, inherited && inherited->routine->binding != BINDING_STATIC ? inherited->routine : NULL);
    number_routine(c, method);
    symbol->routine = method;
    symbol->kind = SYMBOL_ROUTINE;
    return method->role != ROLE_PLAIN || method->binding != BINDING_STATIC;
}

static bool at_visibility(const Compiler *c) {
    return at_word(c, "private") || at_word(c, "public");
}

static bool at_method(const Compiler *c) {
    return at(c, TOKEN_PROCEDURE) || at(c, TOKEN_FUNCTION) || role_of(c->lexer.token.kind) != ROLE_PLAIN;
}

// components = {field-group ';'} {method} [('private' | 'public') components]
// Returns whether any needs a VMT.
static bool parse_components(Compiler *c, Type *object) {
    bool needs_vmt = false, is_private = false;
    for (;;) {
        while (at(c, TOKEN_IDENTIFIER) && !at_visibility(c)) {
            object->size = parse_field_group(c, object, object->size, is_private);
            end_declaration(c);
        }
        while (at_method(c)) needs_vmt |= parse_method(c, object, is_private);
        if (!at_visibility(c)) return needs_vmt;
        is_private = at_word(c, "private");
        advance(c);
    }
}

// heritage = ['(' type-identifier ')']
static void parse_heritage(Compiler *c, Type *object) {
    Extent opener = token_extent(c);
    if (!accept(c, TOKEN_OPEN_PAREN)) return;
    Extent start = token_extent(c);
    Type *parent = parse_type_identifier(c);
    if (parent->kind != TYPE_OBJECT)
        fail(c, E_OBJECT_TYPE_EXPECTED, extent_since(c, start), "%s is not an object type", type_text(c, parent));
    expect_closer(c, TOKEN_CLOSE_PAREN, opener);
    object->base = parent;
    object->size = parent->size;
    *object->object = *parent->object;
}

typedef struct {
    Type *type;
    Extent opener;
} ObjectBody;

static void parse_object_body(Compiler *c, void *data) {
    const ObjectBody *body = data;
    Type *object = body->type;
    if (parse_components(c, object) && !has_vmt(object)) {
        object->object->link = (int32_t)object->size;
        object->size = grown_size(c, object->size, 2, body->opener);
    }
    if (has_vmt(object)) build_method_tables(c, object);
    expect_closer(c, TOKEN_END, body->opener);
}

// object-type = 'object' heritage components 'end'
// Its name may be used in the headings of its methods.
void parse_object_type(Compiler *c, Symbol *symbol) {
    ObjectBody body = {structure_new(c, TYPE_OBJECT), token_extent(c)};
    Type *object = body.type;
    if (c->nesting.routine) fail(c, E_LOCAL_OBJECT, body.opener, "an object type cannot be declared inside a routine");
    object->name = symbol->spelling;
    object->object = arena_copy(&c->arena, &(ObjectLayout){.link = NO_LINK}, sizeof(ObjectLayout));
    advance(c);
    parse_heritage(c, object);
    symbol->type = object;
    symbol->kind = SYMBOL_TYPE;
    object->is_incomplete = true;
    if (!attempt(c, parse_object_body, &body)) {
        symbol->kind = SYMBOL_PENDING;
        abandon(c);
    }
    object->is_incomplete = false;
}
