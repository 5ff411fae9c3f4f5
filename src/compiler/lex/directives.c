// Compiler directives: switches, conditional compilation, include files and memory sizes.
#include <ctype.h>
#include <strings.h>

#include "compiler/context.h"

enum { MAX_INCLUDE_DEPTH = 15 };

static const char known_switches[] = "ABDEFGIKLNOPQRSTVWXY";
static const char global_switches[] = "ADEGKLNOTXY"; // they hold for a whole module

static Switches switches_of(const char *letters) {
    Switches switches = 0;
    for (; *letters; letters++) switches |= switch_bit(*letters);
    return switches;
}

Switches default_switches(void) {
    return switches_of("ADEILSVX");
}

static bool is_switch(const char *text) {
    return isalpha((uint8_t)text[0]) && (text[1] == '+' || text[1] == '-');
}

SwitchList read_switches(const char *text, Switches *switches) {
    SwitchList list = {0};
    for (; is_switch(text); text += 3) {
        char letter = (char)toupper((uint8_t)*text);
        if (!strchr(known_switches, letter)) list.unknown = letter;
        list.touched |= switch_bit(letter);
        *switches = text[1] == '+' ? *switches | switch_bit(letter) : *switches & ~switch_bit(letter);
        list.is_valid = text[2] != ',';
        if (list.is_valid) return list;
    }
    list.is_valid = list.touched && is_name_start(*text);
    list.rest = list.is_valid ? text : NULL;
    return list;
}

static const char *skip_blanks(const char *text) {
    while (*text && (uint8_t)*text <= ' ') text++;
    return text;
}

bool read_memory_sizes(const char *text, MemorySizes *sizes) {
    unsigned long numbers[3];
    for (int i = 0; i < 3; i++) {
        for (text = skip_blanks(text); i && *text == ',';) text = skip_blanks(text + 1);
        bool is_hex = *text == '$';
        char *end;
        if (!isxdigit((uint8_t)text[is_hex])) return false;
        numbers[i] = strtoul(text + is_hex, &end, is_hex ? 16 : 10);
        if (end == text) return false;
        text = end;
    }
    if (numbers[0] < MIN_STACK_SIZE || numbers[0] > MAX_STACK_SIZE) return false;
    if (numbers[1] > numbers[2] || numbers[2] > MAX_HEAP_SIZE) return false;
    *sizes = (MemorySizes){(uint32_t)numbers[0] & ~1U, (uint32_t)numbers[1], (uint32_t)numbers[2]};
    return true;
}

const Define *define_symbol(Compiler *c, const Define *older, const Name *name, bool is_defined) {
    return arena_copy(&c->arena, &(Define){name, is_defined, older}, sizeof(Define));
}

// Takes the word at the start of the directive's text. Returns NULL if there is none.
static const Name *take_word(Compiler *c, Directive *directive) {
    const char *start = directive->text, *at = past_name(start);
    if (!is_name_start(*start)) return NULL;
    directive->text = skip_blanks(at);
    return name_intern(c, start, (size_t)(at - start));
}

static const Name *take_symbol(Compiler *c, Directive *directive) {
    const Name *name = take_word(c, directive);
    if (!name) report_at(c, E_IDENTIFIER_EXPECTED, directive->extent, "this directive needs a symbol's name");
    return name;
}

static bool is_defined(Compiler *c, Directive *directive) {
    const Name *name = take_symbol(c, directive);
    if (!name) lose_track(c);
    for (const Define *define = c->lexer.defines; define; define = define->older)
        if (define->name == name) return define->is_defined;
    return false;
}

static bool option_holds(Compiler *c, Directive directive) {
    Switches wanted = c->lexer.switches;
    SwitchList list = read_switches(directive.text, &wanted);
    if (!list.is_valid) report_at(c, E_BAD_DIRECTIVE, directive.extent, "{$IFOPT} needs a switch, such as R+");
    return wanted == c->lexer.switches;
}

static bool opens_conditional(const Name *word) {
    return name_is(word, "IFDEF") || name_is(word, "IFNDEF") || name_is(word, "IFOPT");
}

// Passes over text up to the {$ELSE} or {$ENDIF} of the innermost conditional.
static void skip_branch(Compiler *c) {
    for (uint32_t depth = 0;;) {
        Directive directive = lexer_next_directive(c);
        const Name *word = take_word(c, &directive);
        if (!word) continue;
        if (opens_conditional(word)) depth++;
        if (name_is(word, "ELSE") && depth == 0) return;
        if (name_is(word, "ENDIF") && depth-- == 0) break;
    }
    c->lexer.conditionals = c->lexer.conditionals->outer;
}

static void open_conditional(Compiler *c, const Name *word, Directive directive) {
    bool holds =
        name_is(word, "IFOPT") ? option_holds(c, directive) : is_defined(c, &directive) == name_is(word, "IFDEF");
    Conditional conditional = {directive.extent, c->lexer.conditionals};
    c->lexer.conditionals = arena_copy(&c->arena, &conditional, sizeof conditional);
    if (!holds) skip_branch(c);
}

static void end_branch(Compiler *c, const Name *word, Directive directive) {
    if (!c->lexer.conditionals)
        report_at(c, E_MISPLACED_CONDITIONAL, directive.extent, "this directive has no {$IFDEF} before it");
    else if (name_is(word, "ELSE"))
        skip_branch(c);
    else
        c->lexer.conditionals = c->lexer.conditionals->outer;
}

static const char *file_name_in(Compiler *c, Directive directive, const char *usual_extension) {
    bool has_extension = false;
    const char *end = directive.text;
    for (; end < directive.end && (uint8_t)*end > ' '; end++)
        has_extension = *end == '.' || (has_extension && *end != '\\' && *end != '/');
    return format_text(c, "%.*s%s", (int)(end - directive.text), directive.text, has_extension ? "" : usual_extension);
}

void include_file(Compiler *c, Directive directive) {
    if (c->lexer.is_in_statements) {
        report_at(c, E_INCLUDE_NOT_ALLOWED, directive.extent, "a file cannot be included between 'begin' and 'end'");
        return;
    }
    if (c->lexer.input.depth == MAX_INCLUDE_DEPTH) {
        report_at(c, E_TOO_MANY_FILES, directive.extent, "include files nest more than %d deep", MAX_INCLUDE_DEPTH);
        give_up(c);
    }
    const char *name = file_name_in(c, directive, ".pas");
    const StandardSource *standard = c->module->is_standard ? standard_include_find(name) : NULL;
    if (standard) {
        lexer_include(c, source_add_standard(c, standard));
        return;
    }
    const char *path = source_search(c, c->options->include_fence, &c->config.include_folders, name);
    if (!path) {
        report_at(c, E_FILE_NOT_FOUND, directive.extent, "include file '%s' not found", name);
        hint(c, c->options->include_fence ? "a sandbox has only the folders that it is given: name one with -I"
                                          : "name its folder with -I");
        lose_track(c);
        return;
    }
    lexer_include(c, source_read(c, path, directive.extent));
}

// Returns the rest of the directive, or NULL.
static const char *set_switches(Compiler *c, Directive directive) {
    SwitchList list = read_switches(directive.text, &c->lexer.switches);
    Switches misplaced = c->lexer.is_past_heading ? list.touched & switches_of(global_switches) : 0;
    if (!list.is_valid) {
        report_at(c, E_BAD_DIRECTIVE, directive.extent, "invalid list of switches");
        hint(c, "write them like {$R+,I-}, with no blanks");
    } else if (misplaced) {
        report_at(c, E_BAD_DIRECTIVE, directive.extent, "$%c holds for a whole module, and comes too late here",
                  'A' + __builtin_ctz(misplaced));
        hint(c, "move it above the 'uses' clause and all declarations");
    } else if (list.unknown) {
        warn(c, W_UNKNOWN_DIRECTIVE, directive.extent, "Turbo Pascal 7 has no switch $%c; it is ignored", list.unknown);
    }
    return list.rest;
}

static void set_memory_sizes(Compiler *c, Directive directive) {
    MemorySizes sizes;
    if (!read_memory_sizes(directive.text, &sizes)) {
        report_at(c, E_BAD_DIRECTIVE, directive.extent, "invalid memory sizes");
        hint(c, "write {$M stack, least heap, most heap}: a stack of %d to 65520 bytes, and a heap of up to %d",
             MIN_STACK_SIZE, MAX_HEAP_SIZE);
    } else if (c->module->number == MAIN_UNIT) {
        c->program.memory = sizes;
    }
}

static void check_mode(Compiler *c, Directive directive) {
    const Name *mode = take_word(c, &directive);
    if (mode && name_is(mode, "TP")) return;
    report_at(c, E_BAD_DIRECTIVE, directive.extent, "this {$MODE} asks for Free Pascal's dialect, not Turbo Pascal 7");
    hint(c, "compile the program with fpc, or remove the directive if it needs nothing of that dialect");
}

// Segment attributes, descriptions and resources: TP7 accepts them, and they change nothing here.
static bool is_harmless(const Name *word) {
    return word->length == 1 && strchr("CDGRS", toupper((uint8_t)word->text[0]));
}

void obey_directive(Compiler *c, Directive directive) {
    c->lexer.token.extent = directive.extent;
    if (is_switch(directive.text)) directive.text = set_switches(c, directive);
    if (!directive.text) return;
    if (is_memory_request(directive.text)) {
        directive.text = read_memory_requests(c, directive.text);
        if (directive.text && is_switch(directive.text)) obey_directive(c, directive);
        return;
    }
    const Name *word = take_word(c, &directive);
    if (!word) word = name_intern(c, "", 0);
    if (opens_conditional(word))
        open_conditional(c, word, directive);
    else if (name_is(word, "ELSE") || name_is(word, "ENDIF"))
        end_branch(c, word, directive);
    else if (name_is(word, "DEFINE") || name_is(word, "UNDEF"))
        c->lexer.defines = define_symbol(c, c->lexer.defines, take_symbol(c, &directive), name_is(word, "DEFINE"));
    else if (name_is(word, "I"))
        include_file(c, directive);
    else if (name_is(word, "M"))
        set_memory_sizes(c, directive);
    else if (name_is(word, "O"))
        overlay_unit(c, take_word(c, &directive), directive.extent);
    else if (name_is(word, "L"))
        request_object_file(c, file_name_in(c, directive, ".obj"), directive.extent);
    else if (name_is(word, "MODE"))
        check_mode(c, directive);
    else if (!is_harmless(word))
        warn(c, W_UNKNOWN_DIRECTIVE, directive.extent, "unknown directive; it is ignored");
}
