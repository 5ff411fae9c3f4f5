// The declaration part and the body of a block; labels and variables.
#include "compiler/asm/asm.h"
#include "compiler/concurrent/concurrent.h"
#include "compiler/describe.h"
#include "compiler/generate/generate.h"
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
            place->alias = target->storage == STORAGE_ALIAS ? target->alias : target;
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
        if (!is_absolute) allocate_variable(c, symbol, *(uint32_t *)section);
        if (!is_absolute) list_variable(c, symbol);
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

static void check_has_body(Compiler *c, const Symbol *symbol) {
    if (symbol->kind != SYMBOL_ROUTINE) return;
    if (!symbol->routine->has_body) {
        report(c, E_UNDEFINED_FORWARD, token_extent(c), "'%s' is declared, but has no body", symbol->spelling);
    } else if (symbol->routine->is_external && !symbol->routine->stretches) {
        report(c, E_UNDEFINED_EXTERNAL, token_extent(c), "'%s' is external, but no object file defines it",
               symbol->spelling);
        hint(c, "name the file with {$L Name}; the symbol must be PUBLIC there");
    } else {
        return;
    }
    note(c, symbol->extent, "it is declared here");
}

static void check_symbol(Compiler *c, const Symbol *symbol) {
    check_has_body(c, symbol);
    if (symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_OBJECT && symbol->type->name == symbol->spelling)
        for (const Symbol *member = symbol->type->members->first; member; member = member->next)
            check_has_body(c, member);
    if (symbol->kind == SYMBOL_LABEL && symbol->is_used && !symbol->is_defined) {
        report(c, E_UNDEFINED_LABEL, token_extent(c), "label %s is used, but marks no statement", symbol->spelling);
        bool is_local = symbol->spelling[0] == '@';
        if (is_local) hint(c, "a label that starts with @ is known only inside its own 'asm' statement");
        note(c, symbol->extent, is_local ? "it is used here" : "it is declared here");
    }
    if (symbol->kind == SYMBOL_VARIABLE && !symbol->is_used && symbol->is_private && !symbol->is_parameter &&
        !symbol->is_initialized)
        warn(c, W_UNUSED_VARIABLE, symbol->extent, "variable '%s' is never used", symbol->spelling);
}

// After an error, a missing body or label may be one that was passed over.
void finish_scope(Compiler *c, const Scope *scope) {
    for (const Symbol *symbol = scope->first; symbol && !c->result->error_count; symbol = symbol->next)
        check_symbol(c, symbol);
}

typedef struct {
    Procedure *routine;
    Body body;
} Generation;

static void generate(Compiler *c, void *data) {
    Generation *generation = data;
    generate_routine(c, generation->routine, generation->body);
}

// Adds what must happen before and after the statements that were written.
static Statement *whole_body(Compiler *c, Block prefix, Statement *statements) {
    Block before = {0}, after = {0};
    if (!c->nesting.routine->symbol && is_main_program(c, c->module)) initialize_support_modules(c, &before);
    if (c->concurrency && !c->result->error_count) append_preludes(c, &prefix);
    if (c->lexer.dialect) c->lexer.dialect->enclose_body(c, &before, &after);
    if (after.first) {
        Statement **end = &statements;
        while (*end) end = &(*end)->next;
        *end = after.first;
        after.first->origin = token_origin(c);
    }
    *(prefix.last ? &prefix.last->next : &prefix.first) = statements;
    *(before.last ? &before.last->next : &before.first) = prefix.first;
    return before.first;
}

void generate_empty_body(Compiler *c, Procedure *routine) {
    Generation generation = {routine, {whole_body(c, (Block){0}, NULL), token_origin(c), token_origin(c)}};
    if (!c->result->error_count && !c->concordance) attempt(c, generate, &generation);
    arena_reset(&c->tree_arena);
}

// body = 'begin' statements 'end' | asm-statement
void parse_block_body(Compiler *c, Procedure *routine, Block prefix) {
    TokenKind keyword = routine->is_assembler ? TOKEN_ASM : TOKEN_BEGIN;
    if (!at(c, keyword)) {
        if (!c->result->error_count) report_missing(c, keyword);
        if (at(c, TOKEN_ASM)) hint(c, "put 'assembler;' after the heading, or 'begin' and 'end' round this");
        if (at(c, TOKEN_USES)) hint(c, "the 'uses' clause comes before all declarations, and there is only one");
        if (at_word(c, "far") || at_word(c, "near") || at_word(c, "interrupt"))
            hint(c, "a routine may say this once, after its first heading");
        lose_track(c); // there is no telling where the declarations end and the statements start
        accept(c, TOKEN_END);
        return;
    }
    Generation generation = {routine, {.begin = token_origin(c)}};
    Extent opener = token_extent(c);
    Switches switches = c->lexer.switches;
    bool omits_lines = c->lexer.omits_lines;
    c->lexer.is_in_statements = true;
    if (!routine->is_assembler) advance(c);
    Statement *statements =
        routine->is_assembler ? parse_assembler_body(c) : parse_statement_list(c, TOKEN_END, opener);
    generation.body.statements = whole_body(c, prefix, statements);
    generation.body.end = token_origin(c);
    c->lexer.is_in_statements = false;
    c->switches = switches;
    if (!c->result->error_count && !c->concordance) attempt(c, generate, &generation);
    describe_generated(c);
    if (omits_lines) c->program.routines.items[routine->number].routine.lines.size = 0;
    arena_reset(&c->tree_arena);
    accept(c, TOKEN_END);
}
