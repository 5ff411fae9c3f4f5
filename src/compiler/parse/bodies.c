// The body of a block, which goes to the generator as soon as it has been read, and what is checked at its end.
#include "compiler/asm/asm.h"
#include "compiler/concurrent/concurrent.h"
#include "compiler/describe.h"
#include "compiler/generate/generate.h"
#include "compiler/parse/parser.h"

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

static void generate_if_wanted(Compiler *c, Generation *generation) {
    if (!c->result->error_count && !c->concordance) attempt(c, generate, generation);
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
    generate_if_wanted(c, &generation);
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
    generate_if_wanted(c, &generation);
    describe_generated(c);
    if (omits_lines) c->program.routines.items[routine->number].routine.lines.size = 0;
    arena_reset(&c->tree_arena);
    accept(c, TOKEN_END);
}
