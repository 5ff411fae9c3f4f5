// Programs and units. A unit's implementation waits until no interface is being compiled, so that it may use a unit
// whose interface needs its own.
#include "compiler/asm/asm.h"
#include "compiler/concurrent/concurrent.h"
#include "compiler/parse/parser.h"
#include "compiler/standard/standard.h"

static Module *module_new(Compiler *c, uint32_t file) {
    Module *module = ARENA_NEW(&c->arena, Module);
    module->number = c->modules.count;
    module->is_standard = c->sources.items[file].is_standard;
    ARRAY_PUSH(c->modules, module);
    ARRAY_PUSH(c->program.unit_names, "Program");
    c->module = module;
    c->nesting = (Nesting){.depth = c->nesting.depth};
    lexer_start(c, file, module->is_standard ? default_switches() : c->config.switches);
    return module;
}

// An interface exports the names of the units that it uses (language/unit-name-through-interface).
static void declare_unit(Compiler *c, Module *unit, const char *spelling) {
    Symbol *symbol = declare_name(c, &c->module->scope, unit->name, spelling);
    symbol->kind = SYMBOL_UNIT;
    symbol->is_private |= c->module->is_standard;
    symbol->unit = unit;
}

static void import(Compiler *c, Module *unit) {
    Module *module = c->module;
    Use *use = arena_copy(&c->arena, &(Use){unit, module->state == MODULE_IN_INTERFACE, NULL}, sizeof(Use));
    *(module->last_use ? &module->last_use->next : &module->uses) = use;
    module->last_use = use;
    c->nesting.visible = module->imports;
    make_visible(c, &unit->scope, NULL);
    module->imports = c->nesting.visible;
}

static void import_system(Compiler *c) {
    if (c->module->number == SYSTEM_UNIT) return;
    Module *system = c->modules.items[SYSTEM_UNIT];
    import(c, system);
    if (c->module->name != system->name) declare_unit(c, system, system->name->text);
}

static void open_module_scope(Compiler *c) {
    c->nesting.visible = index_imports(c, c->module->imports);
    make_visible(c, &c->module->scope, NULL);
}

static void parse_module_name(Compiler *c) {
    require_at(c, TOKEN_IDENTIFIER);
    c->module->name = c->lexer.token.name;
    c->program.unit_names.items[c->module->number] = token_spelling(c);
    if (!c->lexer.is_baci || !is_main_program(c, c->module)) declare_unit(c, c->module, token_spelling(c));
    advance(c);
}

static void parse_interface(Compiler *c, const Token *wanted);
static void compile_waiting_units(Compiler *c);

// What must be put aside while another module is compiled.
typedef struct {
    Lexer lexer;
    Nesting nesting;
    Module *module;
} Suspension;

static Suspension suspend(const Compiler *c) {
    return (Suspension){c->lexer, c->nesting, c->module};
}

static void resume(Compiler *c, const Suspension *suspension) {
    c->lexer = suspension->lexer;
    c->nesting = suspension->nesting;
    c->module = suspension->module;
}

static Module *load_unit(Compiler *c) {
    uint32_t file = read_unit_source(c);
    Suspension user = suspend(c);
    enter_rule(c);
    Module *unit = module_new(c, file);
    parse_interface(c, &user.lexer.token);
    resume(c, &user);
    return unit;
}

Module *find_compiled_module(const Compiler *c, const Name *name) {
    ARRAY_EACH (module, c->modules) {
        if ((*module)->name == name) return *module;
    }
    return NULL;
}

static Module *find_unit(Compiler *c, const Name *name) {
    Module *module = find_compiled_module(c, name);
    if (!module) return load_unit(c);
    if (module->state != MODULE_IN_INTERFACE && !is_main_program(c, module)) return module;
    report(c, E_CIRCULAR_UNIT, token_extent(c), "circular unit reference to %s", name->text);
    hint(c, "move one of the 'uses' from an interface to its implementation");
    give_up(c);
}

static void use_unit(Compiler *c, void *unused) {
    (void)unused;
    const Symbol *earlier = scope_find(&c->module->scope, c->lexer.token.name);
    if (earlier) fail_duplicate(c, earlier);
    Module *unit = find_unit(c, c->lexer.token.name);
    if (is_main_program(c, c->module)) compile_waiting_units(c);
    declare_unit(c, unit, token_spelling(c));
    import(c, unit);
}

static void parse_used_units(Compiler *c, void *unused) {
    do {
        require_at(c, TOKEN_IDENTIFIER);
        Suspension user = suspend(c);
        if (!attempt_apart(c, use_unit, unused)) resume(c, &user);
        advance(c);
    } while (accept(c, TOKEN_COMMA));
    end_declaration(c);
}

// uses-clause = ['uses' identifier {',' identifier} ';']
static void parse_uses(Compiler *c) {
    c->lexer.is_past_heading = true;
    if (accept(c, TOKEN_USES)) attempt_apart(c, parse_used_units, NULL);
    open_module_scope(c);
}

// unit = 'unit' identifier ';' 'interface' uses-clause declarations implementation
// `wanted` is its name in a `uses` clause, or NULL.
static void parse_interface(Compiler *c, const Token *wanted) {
    Module *unit = c->module;
    expect(c, TOKEN_UNIT);
    if (wanted && at(c, TOKEN_IDENTIFIER) && c->lexer.token.name != wanted->name) {
        report_at(c, E_UNIT_NAME_MISMATCH, wanted->extent, "the file of unit %s holds another unit",
                  wanted->name->text);
        note(c, token_extent(c), "this is its name");
        give_up(c);
    }
    parse_module_name(c);
    end_declaration(c);
    expect(c, TOKEN_INTERFACE);
    import_system(c);
    if (unit->number == SYSTEM_UNIT) declare_standard_names(c);
    parse_uses(c);
    parse_declarations(c);
    require_at(c, TOKEN_IMPLEMENTATION);
    unit->state = MODULE_WAITING;
    unit->lexer = c->lexer;
    ARRAY_PUSH(c->waiting, unit);
}

static Procedure *module_body_new(Compiler *c) {
    Procedure *body = procedure_new(c, NULL);
    body->is_far = c->module->number != MAIN_UNIT;
    number_routine(c, body);
    open_frame(c, body);
    return body;
}

static void parse_module_end(Compiler *c) {
    // For an editor, what follows a body that has ended too early is read as more declarations and another body.
    while (c->concordance && !at(c, TOKEN_DOT) && !at(c, TOKEN_RANGE) && !at(c, TOKEN_END_OF_FILE)) {
        report_missing(c, TOKEN_DOT);
        c->nesting.routine = NULL;
        parse_declarations(c);
        parse_block_body(c, module_body_new(c), (Block){0});
    }
    if (!at(c, TOKEN_RANGE)) require_at(c, TOKEN_DOT);
    link_object_files(c);
    finish_scope(c, &c->module->scope);
    lexer_finish(c);
    c->module->state = MODULE_DONE;
}

// implementation = 'implementation' uses-clause declarations (compound-statement | 'end') '.'
static void parse_implementation(Compiler *c, void *module) {
    Module *unit = module;
    c->module = unit;
    c->lexer = unit->lexer;
    c->nesting = (Nesting){.depth = c->nesting.depth};
    unit->state = MODULE_IN_IMPLEMENTATION;
    advance(c);
    parse_uses(c);
    parse_declarations(c);
    if (at(c, TOKEN_BEGIN)) {
        unit->initialization = module_body_new(c);
        parse_block_body(c, unit->initialization, (Block){0});
    } else {
        if (module_has_preludes(c)) generate_empty_body(c, unit->initialization = module_body_new(c));
        expect(c, TOKEN_END);
    }
    parse_module_end(c);
}

static void compile_waiting_units(Compiler *c) {
    Suspension user = suspend(c);
    while (c->next_waiting < c->waiting.count)
        attempt_apart(c, parse_implementation, c->waiting.items[c->next_waiting++]);
    resume(c, &user);
}

// program-heading = 'program' identifier ['(' identifier {',' identifier} ')'] ';'
static void parse_program_heading(Compiler *c, void *unused) {
    (void)unused;
    advance(c);
    parse_module_name(c);
    Extent opener = token_extent(c);
    if (accept(c, TOKEN_OPEN_PAREN)) {
        do expect(c, TOKEN_IDENTIFIER);
        while (accept(c, TOKEN_COMMA));
        expect_closer(c, TOKEN_CLOSE_PAREN, opener);
    }
    end_declaration(c);
}

bool parse_late_heading(Compiler *c) {
    if (!c->lexer.is_baci || c->module->name || c->nesting.routine || c->nesting.monitor) return false;
    attempt_declaration(c, parse_program_heading, NULL);
    return true;
}

// program = [program-heading] uses-clause declarations compound-statement '.'
static void parse_program(Compiler *c) {
    c->module->state = MODULE_IN_IMPLEMENTATION;
    if (c->lexer.dialect) {
        import(c, c->modules.items[SYSTEM_UNIT]);
        c->nesting.visible = NULL;
        c->lexer.dialect->parse_heading(c);
    } else {
        if (at(c, TOKEN_PROGRAM)) attempt_declaration(c, parse_program_heading, NULL);
        import_system(c);
        parse_uses(c);
    }
    parse_declarations(c);
    Procedure *body = module_body_new(c);
    Block starts = {0};
    if (!c->module->is_support) {
        c->program.main = body->number;
        initialize_units(c, &starts);
    }
    parse_block_body(c, body, starts);
    parse_module_end(c);
}

// What a statement or declaration that is being read has under way, besides a Suspension.
typedef struct {
    Arena tree_arena;
    Switches switches;
    struct PendingPointer *pending_pointers;
    bool is_in_type_section;
} Interruption;

static void compile_support_unit(Compiler *c) {
    Interruption outer = {c->tree_arena, c->switches, c->pending_pointers, c->is_in_type_section};
    c->tree_arena = (Arena){0};
    c->pending_pointers = NULL;
    c->is_in_type_section = false;
    c->nesting.depth = 0;
    parse_interface(c, NULL);
    parse_implementation(c, c->waiting.items[--c->waiting.count]);
    c->module->name = NULL;
    arena_free(&c->tree_arena);
    c->tree_arena = outer.tree_arena;
    c->switches = outer.switches;
    c->pending_pointers = outer.pending_pointers;
    c->is_in_type_section = outer.is_in_type_section;
}

Module *compile_support_module(Compiler *c, uint32_t file) {
    Suspension user = suspend(c);
    Module *module = module_new(c, file);
    module->is_support = true;
    if (module->is_standard)
        compile_support_unit(c);
    else
        parse_program(c);
    resume(c, &user);
    return module;
}

void compile_system_unit(Compiler *c) {
    module_new(c, source_add_standard(c, standard_unit_find("System")));
    parse_interface(c, NULL);
    compile_waiting_units(c);
    find_system_anchors(c);
}

void compile_main_module(Compiler *c, uint32_t file) {
    module_new(c, file);
    c->result->is_unit = at(c, TOKEN_UNIT);
    if (c->result->is_unit) {
        parse_interface(c, NULL);
        compile_waiting_units(c);
    } else {
        parse_program(c);
    }
}
