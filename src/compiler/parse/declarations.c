// The declaration part of a block; labels and variables.
#include "compiler/concurrent/concurrent.h"
#include "compiler/parse/parser.h"

// label-section = 'label' label {',' label} ';'
static void parse_labels(Compiler *c, void *unused) {
    (void)unused;
    do {
        Name *name = label_name(c);
        if (!name) fail_expected(c, E_IDENTIFIER_EXPECTED, "a label: an identifier, or a number up to 9999");
        declare_name(c, current_scope(c), name, name->text)->kind = SYMBOL_LABEL;
        advance(c);
    } while (accept(c, TOKEN_COMMA));
    end_declaration(c);
}

// absolute = 'absolute' (variable-identifier | constant ':' constant)
static void parse_absolute(Compiler *c, Symbol *place) {
    Meaning meaning = at(c, TOKEN_IDENTIFIER) ? resolve(c) : (Meaning){0};
    Symbol *target = meaning.symbol;
    if (target && (target->kind == SYMBOL_VARIABLE || target->kind == SYMBOL_FIELD)) {
        advance(c);
        place->storage = STORAGE_ALIAS;
        if (meaning.record)
            place->alias = meaning.record->operands[0]->symbol; // Self
        else
            place->alias = storage_of(target);
        if (place->alias != target) place->offset = target->offset;
        return;
    }
    uint32_t segment = (uint32_t)parse_integer_constant(c);
    expect(c, TOKEN_COLON);
    place->storage = STORAGE_FIXED;
    place->offset = (int32_t)far_make(segment, (uint32_t)parse_integer_constant(c));
}

// variable-declaration = identifier {',' identifier} ':' type [absolute] ';'
static void parse_variables(Compiler *c, void *section) {
    Symbol *first = declare(c, current_scope(c)), place = {0};
    uint32_t count = 1;
    for (; accept(c, TOKEN_COMMA); count++) declare(c, current_scope(c));
    expect(c, TOKEN_COLON);
    Type *type = parse_type(c);
    bool is_absolute = accept_word(c, "absolute");
    if (is_absolute) parse_absolute(c, &place);
    if (place.alias && place.alias->storage == STORAGE_GLOBAL && type->size > place.alias->reach)
        place.alias->reach = type->size;
    Symbol *symbol = first;
    for (uint32_t i = 0; i < count; i++, symbol = symbol->next) {
        symbol->type = type;
        symbol->storage = place.storage;
        symbol->offset = place.offset;
        symbol->alias = place.alias;
        if (!is_absolute) {
            allocate_variable(c, symbol, *(uint32_t *)section);
            list_variable(c, symbol);
        }
        symbol->kind = SYMBOL_VARIABLE;
    }
    if (c->lexer.is_baci && at(c, TOKEN_ASSIGN)) parse_initial_value(c, first, count);
    if (at(c, TOKEN_EQUAL)) {
        report_missing(c, TOKEN_SEMICOLON);
        hint(c,
             "a variable with an initial value is Free Pascal's dialect; in Turbo Pascal 7, declare it under 'const'");
        abandon(c);
    }
    end_declaration(c);
}

// section = keyword declaration {declaration}
static void parse_section(Compiler *c, Action *declaration, uint32_t section) {
    advance(c);
    do attempt_declaration(c, declaration, &section);
    while (at(c, TOKEN_IDENTIFIER) && !at_concurrent_declaration(c));
}

static void parse_type_section(Compiler *c) {
    c->is_in_type_section = true;
    parse_section(c, parse_type_declaration, 0);
    c->is_in_type_section = false;
    resolve_pending_pointers(c);
}

// Returns false if no declaration starts here.
static bool parse_declaration(Compiler *c) {
    bool is_in_interface = c->module->state == MODULE_IN_INTERFACE;
    latch_switches(c);
    switch (c->lexer.token.kind) {
    case TOKEN_LABEL:
        if (is_in_interface) return false;
        advance(c);
        attempt_declaration(c, parse_labels, NULL);
        return true;
    case TOKEN_CONST: parse_section(c, parse_constant_declaration, section_new(c, true)); return true;
    case TOKEN_TYPE: parse_type_section(c); return true;
    case TOKEN_VAR:
        parse_section(c, parse_variables, c->nesting.routine ? IN_FRAME : section_new(c, false));
        return true;
    case TOKEN_CONSTRUCTOR:
    case TOKEN_DESTRUCTOR:
    case TOKEN_PROCEDURE:
    case TOKEN_FUNCTION: parse_routine(c); return true;
    case TOKEN_PROGRAM: return parse_late_heading(c);
    default:
        if (!at_concurrent_declaration(c)) return false;
        parse_concurrent_declaration(c);
        return true;
    }
}

// declarations = {label-section | const-section | type-section | var-section | routine}
void parse_declarations(Compiler *c) {
    while (parse_declaration(c) || skip_stray_token(c)) {
    }
}
