// Declarations written out from the compiler's symbols, and the comments that go with them.
#include "lsp/description.h"

#include <strings.h>

#include "compiler/check/tree.h"
#include "lsp/gaps.h"

static const StandardForm forms[] = {
#define FUNCTION(name, rest, purpose) {name, "function " name rest, purpose},
#define PROCEDURE(name, rest, purpose) {name, "procedure " name rest, purpose},
#define VARIABLE(name, rest, purpose) {name, "var " name rest, purpose},
#include "lsp/standard_forms.def"
};

const StandardForm *standard_forms(const Symbol *symbol, uint32_t *count) {
    const StandardForm *first = NULL;
    *count = 0;
    for (const StandardForm *form = forms; form < forms + COUNT_OF(forms); form++)
        if (symbol->kind == SYMBOL_STANDARD && strcasecmp(form->name, symbol->spelling) == 0 && !(*count)++)
            first = form;
    return first;
}

static void describe_variable(Compiler *c, const char *keyword, const char *name, Type *type, Buffer *out) {
    buffer_printf(out, "%s%s", keyword, name);
    if (type->kind != TYPE_UNTYPED) buffer_printf(out, ": %s", type_text(c, type));
}

void describe_parameters(const Analysis *analysis, const Signature *signature, Buffer *out) {
    static const char *const keywords[] = {[PASS_VALUE] = "", [PASS_CONST] = "const ", [PASS_VAR] = "var "};
    Compiler *c = analysis->concordance->compiler;
    for (const Parameter *parameter = signature->parameters; parameter; parameter = parameter->next) {
        buffer_puts(out, parameter == signature->parameters ? "(" : "; ");
        describe_variable(c, keywords[parameter->passing], parameter->spelling, parameter->type, out);
    }
    if (signature->parameters) buffer_byte(out, ')');
    if (signature->result) buffer_printf(out, ": %s", type_text(c, signature->result));
}

static void describe_routine(const Analysis *analysis, const Procedure *routine, Buffer *out) {
    static const char *const keywords[] = {
        [ROLE_PLAIN] = "procedure ", [ROLE_CONSTRUCTOR] = "constructor ", [ROLE_DESTRUCTOR] = "destructor "};
    buffer_puts(out, routine->is_process         ? "process "
                     : routine->signature.result ? "function "
                                                 : keywords[routine->role]);
    if (routine->owner) buffer_printf(out, "%s.", routine->owner->name);
    buffer_puts(out, routine->symbol->spelling);
    describe_parameters(analysis, &routine->signature, out);
    if (routine->binding != BINDING_STATIC) buffer_puts(out, "; virtual");
}

static void describe_constant(Compiler *c, const Symbol *symbol, Buffer *out) {
    Type *type = symbol->constant->type;
    buffer_printf(out, "const %s", symbol->spelling);
    if (type->kind == TYPE_ENUMERATION)
        buffer_printf(out, " = %s(%d)", type_text(c, type), symbol->constant->low);
    else if (is_ordinal(type))
        buffer_printf(out, " = %s", ordinal_text(c, type, symbol->constant->low));
    else if (type->kind == TYPE_REAL)
        buffer_printf(out, " = %#.12Lg", symbol->constant->real);
    else
        buffer_printf(out, ": %s", type_text(c, type));
}

static const char *module_keyword(const Compiler *c, const Module *module) {
    return module->is_monitor ? "monitor" : is_main_program(c, module) ? "program" : "unit";
}

void describe_briefly(const Analysis *analysis, const Symbol *symbol, Buffer *out) {
    Compiler *c = analysis->concordance->compiler;
    uint32_t count;
    const StandardForm *form = standard_forms(symbol, &count);
    switch (symbol->kind) {
    case SYMBOL_CONSTANT: describe_constant(c, symbol, out); break;
    case SYMBOL_TYPE: buffer_printf(out, "type %s", symbol->spelling); break;
    case SYMBOL_FIELD: describe_variable(c, "", symbol->spelling, symbol->type, out); break;
    case SYMBOL_VARIABLE: {
        bool is_value_parameter = symbol->is_parameter && symbol->storage != STORAGE_REFERENCE;
        const char *keyword = symbol->is_initialized || symbol->is_read_only ? "const "
                              : is_value_parameter                           ? ""
                                                                             : "var ";
        describe_variable(c, keyword, symbol->spelling, symbol->type, out);
        break;
    }
    case SYMBOL_ROUTINE: describe_routine(analysis, symbol->routine, out); break;
    case SYMBOL_LABEL: buffer_printf(out, "label %s", symbol->spelling); break;
    case SYMBOL_UNIT: buffer_printf(out, "%s %s", module_keyword(c, symbol->unit), symbol->spelling); break;
    default: buffer_puts(out, form ? form->heading : symbol->spelling);
    }
}

static uint32_t count_lines(const char *start, const char *end) {
    uint32_t count = 0;
    for (; start < end; start++) count += ends_line(start);
    return count;
}

// Blanks are tidied, and the comment's brackets dropped.
static void append_comment(Passage comment, Buffer *out) {
    int bracket = *comment.start == '{' ? 1 : 2;
    char separator = out->size ? '\n' : '\0';
    for (const char *at = comment.start + bracket; at < comment.end - bracket; at++) {
        if ((uint8_t)*at <= ' ') {
            if (out->size && separator != '\n') separator = ends_line(at) ? '\n' : ' ';
            continue;
        }
        if (separator) buffer_byte(out, (uint8_t)separator);
        separator = '\0';
        buffer_byte(out, (uint8_t)*at);
    }
}

// The comments that end a gap with no empty line after any, and do not share a line with the word before.
static void append_leading(Passage gap, bool starts_file, Buffer *out) {
    const char *start = gap.start, *last = gap.start;
    Passage piece;
    for (PieceKind kind; (kind = gap_take(&gap, &piece)) != PIECE_NONE; last = piece.end) {
        if (kind != PIECE_COMMENT || count_lines(last, piece.start) > 1) out->size = 0;
        if (kind == PIECE_COMMENT && (starts_file || count_lines(start, piece.start))) append_comment(piece, out);
    }
    if (count_lines(last, gap.end) > 1) out->size = 0;
}

static void append_trailing(Passage gap, uint32_t most_lines, Buffer *out) {
    const char *start = gap.start;
    Passage piece;
    if (gap_take(&gap, &piece) == PIECE_COMMENT && count_lines(start, piece.start) <= most_lines)
        append_comment(piece, out);
}

static void append_comment_of(const Analysis *analysis, const Symbol *symbol, Buffer *out) {
    const Source *source = source_at(analysis->concordance->compiler, symbol->extent.start);
    const WordList *words = analysis_words(analysis, source->position);
    uint32_t first = words_before(words, symbol->extent.start), next = first;
    for (int depth = 0; next < words->count && depth >= 0;) {
        TokenKind kind = words->items[next++].kind;
        depth += (kind == TOKEN_OPEN_PAREN) - (kind == TOKEN_CLOSE_PAREN);
        if (depth == 0 && (kind == TOKEN_SEMICOLON || kind == TOKEN_RECORD || kind == TOKEN_OBJECT)) break;
    }
    append_trailing(gap_before(source, words, next), 0, out);
    if (!out->size) append_leading(gap_before(source, words, first), false, out);
    if (out->size || !first || !token_info[words->items[first - 1].kind].is_keyword) return;
    TokenKind keyword = words->items[first - 1].kind;
    if (keyword != TOKEN_RECORD && keyword != TOKEN_OBJECT)
        append_leading(gap_before(source, words, first - 1), first == 1, out);
    // Borland put a routine's comment under its heading; in an interface that may be the next one's.
    TokenKind following = next < words->count ? words->items[next].kind : TOKEN_END_OF_FILE;
    if (!out->size && symbol->kind == SYMBOL_ROUTINE && symbol->is_private && following != TOKEN_PROCEDURE &&
        following != TOKEN_FUNCTION)
        append_trailing(gap_before(source, words, next), 1, out);
}

void describe_purpose(const Analysis *analysis, const Symbol *symbol, Buffer *out) {
    uint32_t count;
    const StandardForm *form = standard_forms(symbol, &count);
    const Word *declared = concordance_word(analysis->concordance, symbol->extent.start);
    Buffer comment = {0};
    if (form)
        buffer_puts(&comment, form->purpose);
    else if (declared && declared->symbol == symbol && !symbol->is_parameter && !symbol->module->is_standard)
        append_comment_of(analysis, symbol, &comment);
    buffer_puts(out, buffer_text(&comment));
    buffer_free(&comment);
}

static Icons icons_of_type(const Type *type) {
    static const Icons class = {5, 7}, structure = {23, 22}, enumeration = {10, 13}, other = {26, 25};
    if (has_members(type)) return type->kind == TYPE_OBJECT ? class : structure;
    return type->kind == TYPE_ENUMERATION ? enumeration : other;
}

Icons icons_of(const Symbol *symbol) {
    static const Icons module = {2, 9}, method = {6, 2}, field = {8, 5}, constructor = {9, 4}, function = {12, 3},
                       variable = {13, 6}, constant = {14, 21}, label = {20, 18}, member = {22, 20};
    switch (symbol->kind) {
    case SYMBOL_CONSTANT: return symbol->constant->type->kind == TYPE_ENUMERATION ? member : constant;
    case SYMBOL_TYPE: return icons_of_type(symbol->type);
    case SYMBOL_FIELD: return field;
    case SYMBOL_ROUTINE:
        return symbol->routine->role == ROLE_CONSTRUCTOR ? constructor : symbol->routine->owner ? method : function;
    case SYMBOL_STANDARD: return function;
    case SYMBOL_LABEL: return label;
    case SYMBOL_UNIT: return module;
    default: return symbol->is_initialized ? constant : variable;
    }
}
