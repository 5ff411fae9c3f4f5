// Declarations of procedures, functions and methods.
#include "compiler/asm/asm.h"
#include "compiler/concordance.h"
#include "compiler/concurrent/concurrent.h"
#include "compiler/parse/parser.h"

// parameter-type = type-identifier | 'array' 'of' type-identifier
static Type *parse_parameter_type(Compiler *c, Passing passing) {
    if (accept(c, TOKEN_ARRAY)) {
        if (at(c, TOKEN_OPEN_BRACKET)) {
            report_missing(c, TOKEN_OF);
            hint(c, "a parameter's type must be a name: declare the array type under 'type'");
            abandon(c);
        }
        expect(c, TOKEN_OF);
        Type *open = type_new(c, TYPE_ARRAY, 0);
        open->is_open = true;
        open->base = parse_type_identifier(c);
        if (open->base->is_open) open->base = c->types.string;
        return open;
    }
    Extent start = token_extent(c);
    bool is_string = at(c, TOKEN_STRING);
    Type *type = parse_type_identifier(c);
    if (is_file(type) && passing != PASS_VAR)
        fail(c, E_FILE_MUST_BE_VAR, extent_since(c, start), "a file must be a var parameter");
    require_passable(c, type, passing, extent_since(c, start));
    if (passing != PASS_VAR) return type->is_open ? c->types.string : type;
    return is_string && switch_is_on(c, 'P') ? c->types.open_string : type;
}

// parameter-group = ['var' | 'const'] identifier {',' identifier} [':' parameter-type]
static Parameter **parse_parameter_group(Compiler *c, Parameter **link) {
    Passing passing = accept(c, TOKEN_VAR) ? PASS_VAR : accept(c, TOKEN_CONST) ? PASS_CONST : PASS_VALUE;
    Parameter **first = link;
    do {
        require_at(c, TOKEN_IDENTIFIER);
        Parameter parameter = {c->lexer.token.name, token_spelling(c), token_extent(c), .passing = passing};
        *link = arena_copy(&c->arena, &parameter, sizeof parameter);
        link = &(*link)->next;
        advance(c);
    } while (accept(c, TOKEN_COMMA));
    Type *type = c->types.untyped;
    if (passing == PASS_VALUE || at(c, TOKEN_COLON)) {
        expect(c, TOKEN_COLON);
        type = parse_parameter_type(c, passing);
    }
    for (Parameter *parameter = *first; parameter; parameter = parameter->next) {
        parameter->type = type;
        if (c->concordance) concordance_declare_parameter(c, parameter);
    }
    return link;
}

// signature = ['(' parameter-group {';' parameter-group} ')'] [':' type-identifier]
void parse_signature(Compiler *c, Signature *signature, bool is_function) {
    Extent opener = token_extent(c);
    if (accept(c, TOKEN_OPEN_PAREN)) {
        if (at(c, TOKEN_CLOSE_PAREN)) {
            report_missing(c, TOKEN_IDENTIFIER);
            hint(c, "empty parentheses are Free Pascal's dialect; leave them out");
            abandon(c);
        }
        Parameter **link = &signature->parameters;
        do link = parse_parameter_group(c, link);
        while (accept(c, TOKEN_SEMICOLON));
        expect_closer(c, TOKEN_CLOSE_PAREN, opener);
        uint32_t count = 0;
        for (const Parameter *parameter = signature->parameters; parameter; parameter = parameter->next) count++;
        if (count > MAX_PARAMETERS)
            fail(c, E_TOO_COMPLEX, opener, "a routine may have at most %d parameters", MAX_PARAMETERS);
    }
    if (!is_function) return;
    expect(c, TOKEN_COLON);
    Extent start = token_extent(c);
    Type *result = parse_type_identifier(c);
    if (result->is_open || result->kind == TYPE_PROCEDURE || (!is_scalar(result) && result->kind != TYPE_STRING)) {
        report(c, E_BAD_RESULT_TYPE, extent_since(c, start), "a function cannot return %s", type_text(c, result));
        hint(c, "it may return an ordinal, a real, a string or a pointer; use a var parameter for anything else");
        abandon(c);
    }
    signature->result = result;
}

Role role_of(TokenKind keyword) {
    return keyword == TOKEN_CONSTRUCTOR ? ROLE_CONSTRUCTOR : keyword == TOKEN_DESTRUCTOR ? ROLE_DESTRUCTOR : ROLE_PLAIN;
}

typedef struct {
    TokenKind keyword;
    Procedure *routine;
    bool is_repeated; // it has been declared before: forward, in the interface, or in its object
    bool has_calling_model;
} Heading;

// The parameters and the result may be left out; if they are there, they must be the same.
static void parse_repeated_heading(Compiler *c, Heading *heading, Symbol *symbol) {
    if (symbol->kind == SYMBOL_PENDING) abandon(c);
    if (symbol->kind != SYMBOL_ROUTINE || symbol->routine->has_body) fail_duplicate(c, symbol);
    if (c->concordance) concordance_repeat(c, symbol);
    Procedure *routine = symbol->routine;
    Extent start = token_extent(c);
    advance(c);
    bool is_function = heading->keyword == TOKEN_FUNCTION;
    bool matches = is_function == (routine->signature.result != NULL) && role_of(heading->keyword) == routine->role;
    if (matches && (at(c, TOKEN_OPEN_PAREN) || at(c, TOKEN_COLON))) {
        Signature signature = {0};
        parse_signature(c, &signature, is_function);
        matches = same_signature(&signature, &routine->signature, true);
        if (c->concordance) concordance_repeat_parameters(c, &signature, &routine->signature);
    }
    if (!matches) {
        report(c, E_HEADER_MISMATCH, extent_since(c, start), "this heading of '%s' does not match the earlier one",
               symbol->spelling);
        note(c, symbol->extent, "it is first declared here");
        abandon(c);
    }
    heading->routine = routine;
    heading->is_repeated = true;
    symbol->extent = start;
}

static Symbol *parse_method_name(Compiler *c, Type *object) {
    advance(c);
    expect(c, TOKEN_DOT);
    Symbol *method = resolve_member(c, object, E_METHOD_EXPECTED);
    if (method->kind != SYMBOL_ROUTINE || method->routine->owner != object)
        fail(c, E_METHOD_EXPECTED, token_extent(c), "%s does not itself declare a method '%s'", object->name,
             method->spelling);
    return method;
}

// heading = ('procedure' | 'function' | 'constructor' | 'destructor') [object '.'] identifier signature ';'
static void parse_heading(Compiler *c, void *data) {
    Heading *heading = data;
    heading->keyword = c->lexer.token.kind;
    advance(c);
    require_at(c, TOKEN_IDENTIFIER);
    Symbol *earlier =
        c->module->state == MODULE_IN_INTERFACE ? NULL : scope_find(current_scope(c), c->lexer.token.name);
    if (earlier && earlier->kind == SYMBOL_TYPE && earlier->type->kind == TYPE_OBJECT && !c->nesting.routine) {
        if (c->concordance) concordance_use(c, token_extent(c), earlier);
        parse_repeated_heading(c, heading, parse_method_name(c, earlier->type));
    } else if (role_of(heading->keyword) != ROLE_PLAIN && !(earlier && earlier->kind == SYMBOL_PENDING)) {
        fail_expected(c, E_OBJECT_TYPE_EXPECTED, "the name of an object type");
    } else if (earlier) {
        parse_repeated_heading(c, heading, earlier);
    } else {
        Procedure *routine = procedure_new(c, declare(c, current_scope(c)));
        routine->is_far = switch_is_on(c, 'F') || c->module->state == MODULE_IN_INTERFACE;
        parse_signature(c, &routine->signature, heading->keyword == TOKEN_FUNCTION);
        number_routine(c, routine);
        routine->symbol->routine = heading->routine = routine;
        routine->symbol->kind = SYMBOL_ROUTINE;
    }
    end_declaration(c);
}

// builtin = 'builtin' identifier ['checked'] ';'
// Only a standard unit may say so. `checked` makes a call under $I+ stop the program on an I/O error.
static void parse_builtin(Compiler *c, Procedure *routine) {
    while (routine->slot < BUILTIN_COUNT && !at_word(c, builtins[routine->slot].name)) routine->slot++;
    if (routine->slot == BUILTIN_COUNT) fail_expected(c, E_UNKNOWN_IDENTIFIER, "the name of a built-in");
    advance(c);
    routine->is_builtin = true;
    routine->checks_io = accept_word(c, "checked");
}

static void check_parameter_names(Compiler *c, const Procedure *routine) {
    Scope seen = {0};
    for (const Parameter *parameter = routine->signature.parameters; parameter; parameter = parameter->next) {
        const Symbol *earlier = scope_find(&seen, parameter->name);
        if (!earlier && routine->owner) earlier = find_member(c, routine->owner, parameter->name);
        if (earlier) {
            report(c, E_DUPLICATE_IDENTIFIER, parameter->extent, "duplicate identifier '%s'", parameter->spelling);
            note(c, earlier->extent, "it is first declared here");
        } else {
            scope_add(c, &seen, symbol_new(c, parameter->name, parameter->spelling, parameter->extent));
        }
    }
}

// Returns true if it has read a directive that stands in place of a block.
static bool parse_block_substitute(Compiler *c, const Heading *heading) {
    Procedure *routine = heading->routine;
    bool is_in_interface = c->module->state == MODULE_IN_INTERFACE;
    if (!heading->is_repeated && !is_in_interface && accept_word(c, "forward")) return true;
    if (c->module->is_standard && accept_word(c, "builtin")) {
        parse_builtin(c, routine);
    } else if (c->lexer.dialect && at_word(c, "external")) {
        c->lexer.dialect->link_external(c, routine);
        advance(c);
    } else if (at(c, TOKEN_INLINE) && !heading->is_repeated && !heading->has_calling_model) {
        parse_inline_macro(c, routine);
    } else if (!is_in_interface && !routine->parent && accept_word(c, "external")) {
        check_parameter_names(c, routine);
        declare_external(c, routine);
    } else {
        return false;
    }
    routine->has_body = true;
    return true;
}

// calling-model = ('near' | 'far' | 'interrupt') ';'
static void parse_calling_model(Compiler *c, Heading *heading) {
    Procedure *routine = heading->routine;
    bool is_interrupt = at_word(c, "interrupt") && !routine->parent;
    bool is_near = at_word(c, "near") && c->module->state != MODULE_IN_INTERFACE;
    if (heading->is_repeated || !(is_interrupt || is_near || at_word(c, "far"))) return;
    heading->has_calling_model = true;
    routine->is_interrupt = is_interrupt;
    routine->is_far = !is_near;
    advance(c);
    end_declaration(c);
}

static void show_members_of_self(Compiler *c, Procedure *method) {
    Node *self = node_copy(&c->arena, variable_place(c, method->self));
    self->operands[0] = node_copy(&c->arena, self->operands[0]);
    make_visible(c, NULL, self);
}

// block = ['assembler' ';'] declarations (body | asm-statement)
static void parse_block(Compiler *c, Procedure *routine) {
    if (routine->level >= MAX_LEVEL) {
        report(c, E_TOO_COMPLEX, token_extent(c), "routines may be nested at most %d deep", MAX_LEVEL - 1);
        give_up(c);
    }
    routine->has_body = true;
    check_parameter_names(c, routine);
    routine->is_assembler = accept_word(c, "assembler");
    if (routine->is_assembler) end_declaration(c);
    open_frame(c, routine);
    if (routine->owner) show_members_of_self(c, routine);
    make_visible(c, &routine->scope, NULL);

    parse_declarations(c);
    parse_block_body(c, routine, (Block){0});
    finish_scope(c, &routine->scope);
}

// routine = heading [calling-model] (block-substitute | block) ';'
static void parse_after_heading(Compiler *c, void *data) {
    Heading *heading = data;
    parse_calling_model(c, heading);
    if (!parse_block_substitute(c, heading)) {
        if (c->module->state == MODULE_IN_INTERFACE) return;
        parse_block(c, heading->routine);
    }
    end_declaration(c);
}

Procedure *parse_marked_routine(Compiler *c, RoutineMarks marks) {
    Nesting outer = c->nesting;
    Heading heading = {0};
    Extent start = token_extent(c);
    if (!attempt_declaration(c, parse_heading, &heading)) {
        // The block is read only to find its end.
        heading = (Heading){.routine = procedure_new(c, symbol_new(c, NULL, "", NOWHERE))};
        number_routine(c, heading.routine);
        c->nesting.is_muted = true;
    }
    heading.routine->is_process |= marks.is_process;
    heading.routine->is_atomic |= marks.is_atomic;
    if (!attempt(c, parse_after_heading, &heading) && !ends_statements(c)) lose_track(c);
    if (c->concordance) concordance_end_declaration(c, start);
    c->nesting = outer;
    return heading.routine;
}

void parse_routine(Compiler *c) {
    parse_marked_routine(c, (RoutineMarks){0});
}
