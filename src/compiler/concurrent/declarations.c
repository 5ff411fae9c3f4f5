// Declarations of processes, atomic routines and monitors; BACI's initial values; and the code that they add to blocks.
#include <strings.h>

#include "compiler/concordance.h"
#include "compiler/concurrent/state.h"

static bool is_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && !is_name_part(text[length]);
}

bool at_concurrent_declaration(Compiler *c) {
    if (!at(c, TOKEN_IDENTIFIER) || c->lexer.dialect) return false;
    if (at_word(c, "atomic")) return is_word(lexer_peek(c), "procedure") || is_word(lexer_peek(c), "function");
    bool takes_name = at_word(c, "process") || at_word(c, "monitor") || (at_word(c, "export") && c->nesting.monitor);
    return takes_name && is_name_start(*lexer_peek(c));
}

static void add_prelude(Compiler *c, Prelude prelude) {
    Concurrency *concurrency = concurrency_of(c);
    prelude.module = c->module;
    prelude.routine = c->nesting.routine;
    Prelude *added = arena_copy(&c->arena, &prelude, sizeof prelude);
    *(concurrency->last_prelude ? &concurrency->last_prelude->next : &concurrency->preludes) = added;
    concurrency->last_prelude = added;
}

// initial-value = ':=' (constant | 'init' '(' constant ')')
void parse_initial_value(Compiler *c, Symbol *first, uint32_t count) {
    Origin origin = token_origin(c);
    advance(c);
    if (first->type->sync == SYNC_SEMAPHORE && at_word(c, "init") && *lexer_peek(c) == '(') advance(c);
    Node *value = parse_constant(c);
    converted(c, value, first->type->sync == SYNC_SEMAPHORE ? c->types.longint : first->type);
    value = lasting_constant(c, value);
    for (Symbol *symbol = first; count; count--, symbol = symbol->next)
        add_prelude(c, (Prelude){.origin = origin, .variable = symbol, .value = value});
}

static bool belongs_to(const Compiler *c, const Prelude *prelude, const Procedure *routine) {
    return prelude->module == c->module && prelude->routine == routine;
}

bool module_has_preludes(const Compiler *c) {
    for (const Prelude *prelude = c->concurrency ? c->concurrency->preludes : NULL; prelude; prelude = prelude->next)
        if (belongs_to(c, prelude, NULL)) return true;
    return false;
}

void append_preludes(Compiler *c, Block *block) {
    const Procedure *routine = c->nesting.routine->symbol ? c->nesting.routine : NULL;
    for (const Prelude *prelude = c->concurrency->preludes; prelude; prelude = prelude->next) {
        if (!belongs_to(c, prelude, routine)) continue;
        Block code = {0};
        if (prelude->variable)
            assign_variable(c, &code, variable_place(c, prelude->variable), node_copy(&c->tree_arena, prelude->value));
        else
            discard(c, &code, call_routine(c, &(Call){.signature = &prelude->body->signature}, prelude->body));
        append(block, block_statement(c, code.first));
        block->last->origin = prelude->origin;
    }
}

void append_concurrent_entry(Compiler *c, Block *block, const Procedure *routine) {
    if (routine->monitor)
        append_builtin(c, block, BUILTIN_MONITOR_ENTER,
                       OPERANDS(address_of(c, variable_place(c, routine->monitor->lock), USE_ANY)));
    if (routine->is_atomic) append_builtin(c, block, BUILTIN_ATOMIC_BEGIN, NULL, 0);
}

void append_concurrent_exit(Compiler *c, Block *block, const Procedure *routine) {
    if (routine->is_atomic) append_builtin(c, block, BUILTIN_ATOMIC_END, NULL, 0);
    if (routine->monitor) append_builtin(c, block, BUILTIN_MONITOR_LEAVE, NULL, 0);
    if (!routine->symbol && is_main_program(c, c->module) && c->concurrency->makes_processes)
        append_builtin(c, block, BUILTIN_PROCESS_JOIN_ALL, NULL, 0);
}

// Pascal-FC lets a program be named after its process or monitor.
static void free_program_name(Compiler *c, const char *text) {
    const Name *name = c->module->name;
    Symbol *program = name && is_word(text, name->text) ? scope_find(&c->module->scope, name) : NULL;
    if (program && program->kind == SYMBOL_UNIT && !c->nesting.routine) program->name = name_intern_text(c, "");
}

// process = 'process' ['type'] identifier signature ';' block ';'
static void parse_process(Compiler *c) {
    if (c->nesting.monitor && !c->nesting.routine)
        report(c, E_SYNTAX, token_extent(c), "a process cannot be declared in a monitor");
    bool is_type = is_word(lexer_peek(c), "type");
    if (is_type) advance(c);
    free_program_name(c, lexer_peek(c));
    c->lexer.token.kind = TOKEN_PROCEDURE;
    Procedure *routine = parse_marked_routine(c, (RoutineMarks){.is_process = true});
    if (!is_type || routine->symbol->kind != SYMBOL_ROUTINE) return;
    Symbol *type = routine->symbol;
    routine->symbol = arena_copy(&c->arena, type, sizeof *type);
    type->kind = SYMBOL_TYPE;
    type->type = opaque_type(c, type->spelling, SYNC_PROCESS);
    type->type->process = routine;
}

// export-list = 'export' identifier {',' identifier} ';'
static void parse_exports(Compiler *c, void *unused) {
    (void)unused;
    do {
        advance(c);
        declare(c, &c->nesting.monitor->exports);
    } while (at(c, TOKEN_COMMA));
    end_declaration(c);
}

static Node *refuse_ambiguous(Compiler *c, int variant) {
    (void)variant;
    const char *name = extent_text(c, c->lexer.previous);
    report(c, E_DUPLICATE_IDENTIFIER, c->lexer.previous, "more than one monitor has a routine '%s'", name);
    hint(c, "put the monitor's name and a dot before it");
    abandon(c);
}

// Programs with export lists call their own Write as M.Write, and mean System's by the plain name.
static bool needs_qualifying(const Compiler *c, const Name *name) {
    return name_is(name, "Read") || name_is(name, "ReadLn") || name_is(name, "Write") || name_is(name, "WriteLn") ||
           is_concurrent_routine(c, name);
}

// The plain names of monitors' routines lie just outside the module's own scope.
static void export_plain_name(Compiler *c, const Symbol *routine) {
    static const StandardRoutine ambiguous = {"", refuse_ambiguous, NULL, 0};
    Scope *plain = &c->module->monitor_routines;
    if (!plain->count) {
        c->nesting.visible = c->nesting.visible->outer;
        make_visible(c, plain, NULL);
        make_visible(c, &c->module->scope, NULL);
    }
    Symbol *alias = scope_find(plain, routine->name);
    if (alias) {
        alias->kind = SYMBOL_STANDARD;
        alias->standard = &ambiguous;
        return;
    }
    alias = arena_copy(&c->arena, routine, sizeof *routine);
    alias->next = NULL;
    scope_add(c, plain, alias);
}

// What is not exported becomes private to the monitor.
static void close_monitor(Compiler *c, Monitor *monitor) {
    const Scope *exports = &monitor->exports;
    for (const Symbol *listed = exports->first; listed; listed = listed->next) {
        Symbol *symbol = scope_find(&monitor->names.scope, listed->name);
        if (symbol && c->concordance) concordance_use(c, listed->extent, symbol);
        if (!symbol || (symbol->kind != SYMBOL_ROUTINE && symbol->kind != SYMBOL_PENDING))
            report_at(c, E_UNDEFINED_FORWARD, listed->extent, "'%s' is exported, but is no routine of this monitor",
                      listed->spelling);
    }
    for (Symbol *symbol = monitor->names.scope.first; symbol; symbol = symbol->next) {
        if (symbol->kind != SYMBOL_ROUTINE || (exports->count && !scope_find(exports, symbol->name)))
            symbol->module = &monitor->names;
        else if (!exports->count || !needs_qualifying(c, symbol->name))
            export_plain_name(c, symbol);
    }
}

// monitor-heading = 'monitor' identifier ';'
static void parse_monitor_heading(Compiler *c, void *data) {
    Monitor *monitor = data;
    free_program_name(c, lexer_peek(c));
    advance(c);
    Symbol *symbol = declare(c, current_scope(c));
    symbol->kind = SYMBOL_UNIT;
    symbol->unit = &monitor->names;
    monitor->names.name = symbol->name;
    monitor->lock->spelling = symbol->spelling;
    monitor->lock->extent = symbol->extent;
    end_declaration(c);
}

static void parse_monitor_body(Compiler *c, Monitor *monitor) {
    Procedure *body = procedure_new(c, symbol_new(c, NULL, monitor->lock->spelling, token_extent(c)));
    number_routine(c, body);
    add_prelude(c, (Prelude){.origin = token_origin(c), .body = body});
    open_frame(c, body);
    parse_block_body(c, body, (Block){0});
}

// monitor = monitor-heading [export-list] declarations (body | 'end') ';'
static void parse_monitor(Compiler *c) {
    if (c->nesting.routine || c->nesting.monitor || c->module->state == MODULE_IN_INTERFACE) {
        report(c, E_SYNTAX, token_extent(c), "a monitor belongs at the outer level of a program or an implementation");
        give_up(c);
    }
    Extent start = token_extent(c);
    Monitor *monitor = ARENA_NEW(&c->arena, Monitor);
    monitor->names = (Module){.number = c->module->number, .is_monitor = true};
    monitor->earlier = c->module->monitors;
    c->module->monitors = monitor;
    monitor->lock = hidden_variable(c, "", opaque_type(c, "monitor", SYNC_NONE));
    attempt_declaration(c, parse_monitor_heading, monitor);
    allocate_variable(c, monitor->lock, section_new(c, false));
    list_variable(c, monitor->lock);

    Nesting outer = c->nesting;
    c->nesting.monitor = monitor;
    make_visible(c, &monitor->names.scope, NULL);
    parse_declarations(c);
    if (!accept(c, TOKEN_END)) parse_monitor_body(c, monitor);
    c->nesting = outer;
    finish_scope(c, &monitor->names.scope);
    close_monitor(c, monitor);
    if (c->concordance) concordance_end_declaration(c, start);
    end_declaration(c);
}

// concurrent-declaration = process | monitor | export-list | 'atomic' routine
void parse_concurrent_declaration(Compiler *c) {
    concurrency_of(c);
    if (at_word(c, "process")) {
        parse_process(c);
    } else if (at_word(c, "monitor")) {
        parse_monitor(c);
    } else if (at_word(c, "export")) {
        attempt_declaration(c, parse_exports, NULL);
    } else {
        advance(c);
        parse_marked_routine(c, (RoutineMarks){.is_atomic = true});
    }
}
