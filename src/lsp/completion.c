// What could be typed at the cursor. The file is compiled with a marker there, and the parser says where it looked.
#include <strings.h>

#include "inspect/text.h"
#include "lsp/description.h"
#include "lsp/icons.h"
#include "lsp/query.h"
#include "units/units.h"

enum { TRIGGERED_BY_CHARACTER = 2 };

// Items sort in the order of their adding, which is from the innermost scope out.
static json_t *add_item(json_t *items, const char *label, int icon) {
    json_t *item = json_pack("{so si so}", "label", json_text_or_null(label), "kind", icon, "sortText",
                             json_sprintf("%06zu", json_array_size(items)));
    json_array_append_new(items, item);
    return item;
}

static void add_symbol(json_t *items, const Query *query, const Symbol *symbol) {
    const Analysis *analysis = &query->analysis;
    json_t *item = add_item(items, symbol->spelling, completion_icon(symbol, query->client->lists_completion_kinds));
    Buffer text = {0};
    describe_briefly(analysis, symbol, &text);
    json_object_set_new(item, "detail", json_text_or_null(buffer_text(&text)));
    text.size = 0;
    describe_purpose(analysis, symbol, &text);
    if (text.size) json_object_set_new(item, "documentation", json_text_or_null(buffer_text(&text)));
    buffer_free(&text);
}

static void add_keywords(json_t *items) {
    static const char *const directives[] = {"absolute",  "assembler", "external", "far",    "forward",
                                             "interrupt", "near",      "private",  "public", "virtual"};
    for (int kind = 0; kind < TOKEN_COUNT; kind++)
        if (token_info[kind].is_keyword) add_item(items, token_info[kind].text, COMPLETION_KEYWORD);
    for (size_t i = 0; i < COUNT_OF(directives); i++) add_item(items, directives[i], COMPLETION_KEYWORD);
}

static bool lies_in_any(const StringList *folders, const File *file) {
    ARRAY_EACH (folder, *folders) {
        const char *rest = path_within(*folder, file->path);
        if (rest && rest + (*rest == '/') == basename(file->path)) return true;
    }
    return false;
}

// The file's name may have been cut to eight letters.
static void add_unit_file(json_t *items, const File *file) {
    const char *base = basename(file->path), *text = (const char *)file->text.bytes.bytes;
    Passage name = passage_unit_name((Passage){text, text + file->text.bytes.size});
    size_t stem = strcspn(base, ".");
    if (!name.start || passage_length(name) < stem || strncasecmp(name.start, base, stem) != 0) return;
    char *label = alloc_present(strndup(name.start, passage_length(name)));
    add_item(items, label, COMPLETION_MODULE);
    free(label);
}

static void add_units(json_t *items, const Query *query) {
    FileList files = workspace_sources(query->workspace, query->file, NULL);
    ARRAY_EACH (file, files)
        if (*file != query->file && lies_in_any(&query->analysis.concordance->compiler->config.unit_folders, *file))
            add_unit_file(items, *file);
    ARRAY_FREE(files);
    for (size_t i = 1; standard_unit_at(i); i++) add_item(items, standard_unit_at(i)->name, COMPLETION_MODULE);
}

static bool is_in_uses_clause(const WordList *words, const Word *word) {
    while (word - words->items > 2 && word[-1].kind == TOKEN_COMMA) word -= 2;
    return word != words->items && word[-1].kind == TOKEN_USES;
}

static bool starts_heading(TokenKind kind) {
    return kind == TOKEN_PROCEDURE || kind == TOKEN_FUNCTION || kind == TOKEN_CONSTRUCTOR || kind == TOKEN_DESTRUCTOR;
}

// After `procedure`, only what still waits for a body can be meant.
static bool suits(const Symbol *symbol, TokenKind previous) {
    if (symbol->kind == SYMBOL_LABEL || previous == TOKEN_GOTO)
        return (symbol->kind == SYMBOL_LABEL) == (previous == TOKEN_GOTO);
    if (!starts_heading(previous)) return symbol->kind != SYMBOL_UNIT || previous != TOKEN_DOT;
    if (symbol->kind == SYMBOL_TYPE) return symbol->type->kind == TYPE_OBJECT && !symbol->module->is_standard;
    return symbol->kind == SYMBOL_ROUTINE && !symbol->routine->has_body;
}

static void add_items(json_t *items, const Query *query) {
    Concordance *concordance = query->analysis.concordance;
    const Word *word = concordance_word(concordance, concordance->cursor.start);
    if (!word) return; // in a comment or a string
    const WordList *words = analysis_words(&query->analysis, word->extent.start);
    TokenKind previous = word == words->items ? TOKEN_SEMICOLON : word[-1].kind;
    json_t *trigger = value_at(query->params, "context.triggerKind");
    if (previous != TOKEN_DOT && json_integer_value(trigger) == TRIGGERED_BY_CHARACTER) return;
    if (is_in_uses_clause(words, word)) {
        add_units(items, query);
        return;
    }
    bool is_new_name = word->mention == MENTION_DECLARATION && !starts_heading(previous);
    ARRAY_EACH (symbol, concordance->offers)
        if (!is_new_name && suits(*symbol, previous) && !name_is((*symbol)->name, CURSOR_NAME))
            add_symbol(items, query, *symbol);
    if (previous != TOKEN_DOT && !concordance->wants_member && previous != TOKEN_GOTO && !starts_heading(previous))
        add_keywords(items);
}

json_t *answer_completion(Query *query) {
    const Text *text = &query->file->text;
    const char *bytes = (const char *)text->bytes.bytes;
    uint32_t start = query->offset, end = query->offset;
    while (start > 0 && is_name_part(bytes[start - 1])) start--;
    while (is_name_part(bytes[end])) end++;
    json_t *items = json_array();
    if (!is_digit(bytes[start]) && !(start && (bytes[start - 1] == '$' || bytes[start - 1] == '#'))) {
        find_root(query->workspace, query->file);
        text_splice(text, start, end, CURSOR_NAME, strlen(CURSOR_NAME), &query->file->trial);
        query_analyse(query);
        add_items(items, query);
    }
    return json_pack("{sb so}", "isIncomplete", false, "items", items);
}
