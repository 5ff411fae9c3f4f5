// Finding the comment that says what a declaration is for.
#include "lsp/description.h"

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
    for (PassageKind kind; (kind = passage_take(&gap, &piece)) != PASSAGE_NONE; last = piece.end) {
        if (kind != PASSAGE_COMMENT || count_lines(last, piece.start) > 1) out->size = 0;
        if (kind == PASSAGE_COMMENT && (starts_file || count_lines(start, piece.start))) append_comment(piece, out);
    }
    if (count_lines(last, gap.end) > 1) out->size = 0;
}

static void append_trailing(Passage gap, uint32_t most_lines, Buffer *out) {
    const char *start = gap.start;
    Passage piece;
    if (passage_take(&gap, &piece) == PASSAGE_COMMENT && count_lines(start, piece.start) <= most_lines)
        append_comment(piece, out);
}

// The index of the word after a declaration; for a record or an object, after its first keyword.
static uint32_t past_declaration(const WordList *words, uint32_t name) {
    uint32_t next = name;
    for (int depth = 0; next < words->count && depth >= 0;) {
        TokenKind kind = words->items[next++].kind;
        depth += (kind == TOKEN_OPEN_PAREN) - (kind == TOKEN_CLOSE_PAREN);
        if (depth == 0 && (kind == TOKEN_SEMICOLON || kind == TOKEN_RECORD || kind == TOKEN_OBJECT)) break;
    }
    return next;
}

// The first that there is: beside the declaration, above its name, above its keyword, or below a routine's heading.
static void append_comment_of(const Analysis *analysis, const Symbol *symbol, Buffer *out) {
    const Source *source = source_at(analysis->concordance->compiler, symbol->extent.start);
    const WordList *words = analysis_words(analysis, source->position);
    uint32_t first = words_before(words, symbol->extent.start), next = past_declaration(words, first);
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
