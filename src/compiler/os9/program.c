// A program in OS-9 Pascal: its predeclared names, its heading, and where its declarations and statements differ.
#include "compiler/generate/generate.h"
#include "compiler/os9/os9.h"

static void configure(Compiler *c) {
    const CompileOptions *options = c->options;
    if (options->real_is_double || options->is_protected || options->switches.count) {
        report_at(c, E_UNNUMBERED, NOWHERE, "--float, --target and --switch are for Turbo Pascal, not --dialect=os9");
        give_up(c);
    }
    // R stands for the dialect's option D.
    c->config.switches = switch_bit('A') | switch_bit('R') | switch_bit('S') | switch_bit('T');
    c->program.memory = (MemorySizes){.stack = MAX_STACK_SIZE & ~1U, .heap_max = OS9_HEAP_SIZE};
}

static Symbol *predeclare(Compiler *c, const char *name, SymbolKind kind, Type *type) {
    Symbol *symbol = symbol_new(c, os9_name(c, name, strlen(name)), name, NOWHERE);
    symbol->kind = (uint8_t)kind;
    symbol->type = type;
    scope_add(c, &c->os9->names, symbol);
    return symbol;
}

static void predeclare_constant(Compiler *c, const char *name, Node *value) {
    predeclare(c, name, SYMBOL_CONSTANT, NULL)->constant = node_copy(&c->arena, value);
}

static Symbol *predeclare_variable(Compiler *c, const char *name, Type *type) {
    Symbol *symbol = predeclare(c, name, SYMBOL_VARIABLE, type);
    allocate_variable(c, symbol, section_new(c, false));
    list_variable(c, symbol);
    return symbol;
}

static void predeclare_all(Compiler *c) {
    const PredefinedTypes *types = &c->types;
    Os9 *os9 = c->os9 = ARENA_NEW(&c->arena, Os9);
    Type *text = type_new(c, TYPE_TEXT, OS9_FILE_HEADER_SIZE + 1);
    text->name = "Text";
    text->base = types->character;
    Type *const named[] = {types->integer, types->real, types->boolean, types->character, text};
    for (size_t i = 0; i < COUNT_OF(named); i++) predeclare(c, named[i]->name, SYMBOL_TYPE, named[i]);
    predeclare_constant(c, "false", typed_integer(c, types->boolean, false));
    predeclare_constant(c, "true", typed_integer(c, types->boolean, true));
    predeclare_constant(c, "maxint", integer(c, INT16_MAX));
    os9->input = predeclare_variable(c, "input", text);
    os9->output = predeclare_variable(c, "output", text);
    os9->syserr = predeclare_variable(c, "syserr", text);
    os9->sysparam = predeclare_variable(c, "sysparam", os9_char_array(c, 0, OS9_PARAMETER_LENGTH - 1));
    os9->heap_limit = predeclare_variable(c, "(heap limit)", types->word);
    os9_declare_routines(c, &os9->names);
}

// program-heading = 'program' identifier ['(' identifier {',' identifier} ')'] ';'
// The program's name means nothing inside it.
static void parse_program_heading(Compiler *c, void *unused) {
    (void)unused;
    advance(c);
    if (at(c, TOKEN_IDENTIFIER)) c->program.unit_names.items[c->module->number] = token_spelling(c);
    expect(c, TOKEN_IDENTIFIER);
    Extent opener = token_extent(c);
    if (accept(c, TOKEN_OPEN_PAREN)) {
        do declare(c, &c->os9->parameters);
        while (accept(c, TOKEN_COMMA));
        expect_closer(c, TOKEN_CLOSE_PAREN, opener);
    }
    end_declaration(c);
}

static void parse_heading(Compiler *c) {
    if (c->module->number == MAIN_UNIT) {
        predeclare_all(c);
        ARRAY_EACH (path, c->options->externals) {
            uint32_t file = source_read(c, *path, NOWHERE);
            c->sources.items[file].dialect = &os9_dialect;
            compile_support_module(c, file);
        }
    } else {
        c->lexer.switches |= switch_bit('F');
    }
    c->os9->parameters = (Scope){0};
    if (at(c, TOKEN_PROGRAM)) attempt_declaration(c, parse_program_heading, NULL);
    make_visible(c, &c->os9->names, NULL);
    make_visible(c, &c->module->scope, NULL);
}

static void check_program_parameters(Compiler *c) {
    for (const Symbol *parameter = c->os9->parameters.first; parameter; parameter = parameter->next) {
        const Symbol *symbol = lookup(c, parameter->name).symbol;
        if (symbol && (symbol->kind == SYMBOL_PENDING || (symbol->kind == SYMBOL_VARIABLE && is_file(symbol->type))))
            continue;
        report_at(c, E_FILE_VARIABLE_EXPECTED, parameter->extent,
                  "the program parameter '%s' is not declared as a file variable", parameter->spelling);
    }
}

static bool has_file_part(const Type *type) {
    if (type->kind == TYPE_ARRAY) return is_file(type->base) || has_file_part(type->base);
    for (const Symbol *field = type->kind == TYPE_RECORD ? type->members->first : NULL; field; field = field->next)
        if (field->type && is_file(field->type)) return true;
    return false;
}

static void finish_type(Compiler *c, Type *type, Extent extent) {
    if (type->kind == TYPE_POINTER) {
        type->data = DATA_U16;
        type->size = data_types[DATA_U16].size;
    } else if (type->kind == TYPE_FILE) {
        if (!type->base || !type->base->size) fail(c, E_BAD_FILE_COMPONENT, extent, "a file needs a type of record");
        type->size = OS9_FILE_HEADER_SIZE + type->base->size;
    } else if (has_file_part(type)) {
        fail(c, E_FILE_NOT_ALLOWED, extent, "in OS-9 Pascal, an array or a record cannot hold a file");
    }
}

// The bounds of a loop that never runs need not be values of its variable.
static Statement *finish_for(Compiler *c, Statement *loop) {
    Type *type = loop->target->type, *host = type->kind == TYPE_INTEGER ? c->types.integer : type->base;
    Range allowed = type_range(type);
    Node *first = exactly(c, loop->value, host), *last = exactly(c, loop->limit, host);
    if (type == host || (range_within(node_range(first), allowed) && range_within(node_range(last), allowed))) {
        loop->value = first;
        loop->limit = last;
        return loop;
    }
    Block block = {0}, running = {0};
    first = kept(c, &block, first);
    last = kept(c, &block, last);
    loop->value = narrowed(c, range_checked(c, OP_CHECK_RANGE, retyped(c, first, host), allowed), type);
    loop->limit = narrowed(c, range_checked(c, OP_CHECK_RANGE, retyped(c, last, host), allowed), type);
    append(&running, loop);
    append_if(c, &block, binary(c, loop->counts_down ? OP_GE : OP_LE, c->types.boolean, first, last), running,
              (Block){0});
    return block_statement(c, block.first);
}

// The text goes in the data segment, since a string constant would lock a swap buffer that the program did not ask for.
static Node *text_address(Compiler *c, const char *text) {
    size_t length = strnlen(text, MAX_STRING_LENGTH);
    Symbol *string = hidden_variable(c, text, string_type(c, (int32_t)length));
    allocate_variable(c, string, section_new(c, true));
    uint8_t *bytes = c->program.sections.items[string->section].bytes.bytes;
    bytes[0] = (uint8_t)length;
    memcpy(bytes + 1, text, length);
    return address_of(c, variable_place(c, string), USE_READ);
}

static Statement *failure(Compiler *c, int error, const char *text) {
    Block block = {0};
    append_builtin(c, &block, BUILTIN_OS9_FAIL, OPERANDS(integer(c, error), text_address(c, text)));
    return block.first;
}

static Statement *unmatched_case(Compiler *c) {
    return failure(c, OS9_NO_CASE_LABEL, "");
}

static const Symbol *find_external(const Compiler *c, const Name *name) {
    ARRAY_EACH (module, c->modules) {
        bool is_earlier = (*module)->is_support && (*module)->state == MODULE_DONE;
        const Symbol *symbol = is_earlier ? scope_find(&(*module)->scope, name) : NULL;
        if (symbol && symbol->kind == SYMBOL_ROUTINE) return symbol;
    }
    return NULL;
}

static bool is_laid_out_alike(const Type *a, const Type *b) {
    return a && b ? a->size == b->size && (a->kind == TYPE_REAL) == (b->kind == TYPE_REAL) : a == b;
}

// Two files share no types, so only the layout of the arguments can be compared.
static bool is_called_alike(const Signature *a, const Signature *b) {
    const Parameter *x = a->parameters, *y = b->parameters;
    for (; x && y; x = x->next, y = y->next)
        if (is_passed_by_address(x) != is_passed_by_address(y) || !is_laid_out_alike(x->type, y->type)) return false;
    return !x && !y && is_laid_out_alike(a->result, b->result);
}

// As under OS-9, a routine that has not been linked is an error only when the program runs.
static void link_external(Compiler *c, Procedure *routine) {
    const Symbol *declared = routine->symbol, *found = declared->name ? find_external(c, declared->name) : NULL;
    if (found && !is_called_alike(&routine->signature, &found->routine->signature)) {
        report_at(c, E_HEADER_MISMATCH, declared->extent, "the parameters or result of '%s' differ in its definition",
                  declared->spelling);
        note(c, found->extent, "it is defined here");
    } else if (found) {
        routine->number = found->routine->number;
    } else if (!c->result->error_count) {
        open_frame(c, routine);
        Statement *body = failure(c, OS9_EXTERNAL_MISSING,
                                  format_text(c, "name the source of %s with --external", declared->spelling));
        if (routine->result) routine->result->is_captured = true; // or there is a warning that it is never set
        generate_routine(c, routine, (Body){body, token_origin(c), token_origin(c)});
    }
}

static void declare_file(Compiler *c, Block *block, Symbol *file) {
    Node *size = integer(c, file->type->kind == TYPE_TEXT ? 0 : (int32_t)file->type->base->size);
    append_builtin(c, block, BUILTIN_OS9_DECLARE,
                   OPERANDS(os9_file_address(c, file), size, text_address(c, file->spelling)));
}

// A block's files exist while it runs, and are closed when it ends.
static void enclose_body(Compiler *c, Block *before, Block *after) {
    Os9 *os9 = c->os9;
    const Procedure *routine = c->nesting.routine;
    if (!routine->symbol) {
        check_program_parameters(c);
        declare_file(c, before, os9->input);
        declare_file(c, before, os9->output);
        declare_file(c, before, os9->syserr);
        if (os9->sysparam->is_used)
            append_builtin(c, before, BUILTIN_OS9_PARAMETER, OPERANDS(os9_file_address(c, os9->sysparam)));
    }
    int32_t count = 0;
    for (Symbol *symbol = scope_of_body(c)->first; symbol; symbol = symbol->next) {
        if (symbol->kind != SYMBOL_VARIABLE || symbol->is_parameter || !is_file(symbol->type)) continue;
        declare_file(c, before, symbol);
        count++;
    }
    if (count) append_builtin(c, after, BUILTIN_OS9_FORGET, OPERANDS(integer(c, count)));
}

const Dialect os9_dialect = {
    .name = "os9",
    .image_name = "PCODEF",
    .configure = configure,
    .scan = os9_scan,
    .parse_heading = parse_heading,
    .binary = os9_binary,
    .negation = os9_negation,
    .dereference = os9_dereference,
    .parse_slice = os9_parse_slice,
    .finish_type = finish_type,
    .finish_for = finish_for,
    .unmatched_case = unmatched_case,
    .link_external = link_external,
    .enclose_body = enclose_body,
};
