// What is shown for the name under the pointer.
#include "compiler/check/tree.h"
#include "inspect/text.h"
#include "lsp/description.h"
#include "lsp/query.h"

enum { MAX_QUOTED_LINES = 30, MAX_QUOTED_BYTES = 3000 };

// As it is written, less the indentation of its first line.
static void quote(const Analysis *analysis, Extent extent, Buffer *out) {
    const char *at = analysis_text(analysis, extent.start), *end = at + (extent.end - extent.start);
    size_t indent = strspn(source_place(analysis->concordance->compiler, extent.start).line_text, " \t");
    for (uint32_t lines = 0; at < end;) {
        if (lines == MAX_QUOTED_LINES || (out->size > MAX_QUOTED_BYTES && (uint8_t)*at < 0x80)) {
            buffer_puts(out, "...");
            return;
        }
        bool is_line_end = ends_line(at);
        if (is_line_end || (*at != '\r' && *at)) buffer_byte(out, is_line_end ? '\n' : (uint8_t)*at);
        at++;
        lines += is_line_end;
        for (size_t i = 0; is_line_end && i < indent && (*at == ' ' || *at == '\t'); i++) at++;
    }
}

static Extent whole_declaration(const Analysis *analysis, const Symbol *symbol) {
    ARRAY_EACH (declaration, analysis->concordance->declarations)
        if (declaration->symbol == symbol) return declaration->whole;
    return NOWHERE;
}

static void describe_fully(const Analysis *analysis, const Symbol *symbol, Buffer *out) {
    Extent whole = whole_declaration(analysis, symbol);
    bool is_constant = symbol->kind == SYMBOL_CONSTANT || symbol->is_initialized;
    if (!whole.start || !(is_constant || symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_PENDING)) {
        describe_briefly(analysis, symbol, out);
        uint32_t count;
        const StandardForm *forms = standard_forms(symbol, &count);
        for (uint32_t i = 1; i < count; i++) buffer_printf(out, "\n%s", forms[i].heading);
        return;
    }
    if (symbol->kind != SYMBOL_PENDING) buffer_puts(out, is_constant ? "const " : "type ");
    quote(analysis, whole, out);
    enum { WORDS_WITH_LITERAL = 4 }; // Name = 1 ;
    const WordList *words = analysis_words(analysis, whole.start);
    if (symbol->kind == SYMBOL_CONSTANT && symbol->constant->type->kind == TYPE_INTEGER &&
        words_before(words, whole.end) - words_before(words, whole.start) > WORDS_WITH_LITERAL)
        buffer_printf(out, " { %d }", symbol->constant->low);
}

static void describe_facts(const Analysis *analysis, const Symbol *symbol, Buffer *out) {
    const Compiler *c = analysis->concordance->compiler;
    const char *separator = "";
    bool has_size = symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_FIELD;
    if (symbol->is_parameter) buffer_puts(out, "parameter, ");
    if (has_size && symbol->type->size && !symbol->type->is_open) {
        buffer_printf(out, "%u byte%s", symbol->type->size, symbol->type->size == 1 ? "" : "s");
        separator = ", ";
    } else if (symbol->is_parameter) {
        buffer_puts(out, "of any size");
        separator = ", ";
    }
    if (symbol->kind == SYMBOL_FIELD) buffer_printf(out, "%sat offset %d", separator, symbol->offset);
    if (symbol->kind != SYMBOL_UNIT && symbol->module->name && !is_main_program(c, symbol->module))
        buffer_printf(out, "%sin unit %s", out->size ? ", " : "", c->program.unit_names.items[symbol->module->number]);
}

static void append_paragraph(bool is_markdown, const Buffer *text, Buffer *out) {
    if (!text->size) return;
    buffer_puts(out, "\n\n");
    for (size_t i = 0; i < text->size; i++) {
        bool starts_line = i == 0 || text->bytes[i - 1] == '\n';
        if (is_markdown && strchr(starts_line ? "\\`*_<>[]&~|#=-+" : "\\`*_<[]&~|", text->bytes[i]))
            buffer_byte(out, '\\');
        buffer_byte(out, text->bytes[i]);
    }
}

static void append_code(bool is_markdown, Buffer *code, Buffer *out) {
    Buffer fence = {0};
    for (buffer_puts(&fence, "```"); strstr(buffer_text(code), buffer_text(&fence));) buffer_byte(&fence, '`');
    if (is_markdown) buffer_printf(out, "%spascal\n", buffer_text(&fence));
    buffer_puts(out, buffer_text(code));
    if (is_markdown) buffer_printf(out, "\n%s", buffer_text(&fence));
    buffer_free(&fence);
}

json_t *answer_hover(Query *query) {
    const Analysis *analysis = &query->analysis;
    bool is_markdown = query->client->takes_markdown;
    Buffer code = {0}, purpose = {0}, facts = {0}, all = {0};
    describe_fully(analysis, query->name->symbol, &code);
    describe_purpose(analysis, query->name->symbol, &purpose);
    describe_facts(analysis, query->name->symbol, &facts);
    append_code(is_markdown, &code, &all);
    append_paragraph(is_markdown, &purpose, &all);
    append_paragraph(is_markdown, &facts, &all);
    json_t *hover = json_pack("{s{ss so} so}", "contents", "kind", is_markdown ? "markdown" : "plaintext", "value",
                              json_text_or_null(buffer_text(&all)), "range",
                              place_range(analysis_place(analysis, query->name->extent)));
    buffer_free(&code);
    buffer_free(&purpose);
    buffer_free(&facts);
    buffer_free(&all);
    return hover;
}
