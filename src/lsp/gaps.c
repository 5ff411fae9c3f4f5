// Cutting up what the parser did not see.
#include "lsp/gaps.h"

Passage gap_before(const Source *source, const WordList *words, uint32_t index) {
    uint32_t start = index ? words->items[index - 1].extent.end - source->position : 0;
    uint32_t end = index < words->count ? words->items[index].extent.start - source->position : source->size;
    return (Passage){source->text + start, source->text + (end > start ? end : start)};
}

static const char *past(const char *at, const char *end, const char *closer) {
    const char *found = at < end ? memmem(at, (size_t)(end - at), closer, strlen(closer)) : NULL;
    return found ? found + strlen(closer) : end;
}

PieceKind gap_take(Passage *gap, Passage *piece) {
    const char *at = gap->start, *end = gap->end;
    while (at < end && (uint8_t)*at <= ' ') at++;
    if (at == end) return PIECE_NONE;
    PieceKind kind = PIECE_OTHER;
    piece->start = at;
    if (*at == '{' || (*at == '(' && at[1] == '*')) {
        const char *inside = at + (*at == '{' ? 1 : 2);
        if (*inside != '$') kind = PIECE_COMMENT;
        at = past(inside, end, *at == '{' ? "}" : "*)");
    } else if (*at == '\'') {
        at += 1 + strcspn(at + 1, "'\r\n");
        at = at < end ? at + 1 : end;
    } else {
        if (is_name_start(*at)) kind = PIECE_NAME;
        // A hexadecimal number and an assembler's label hold no name.
        bool is_long = is_name_part(*at) || *at == '$' || *at == '@';
        if (*at == '@') is_long = at[1] == '@';
        for (at += 1 + (*at == '@' && is_long); is_long && at < end && is_name_part(*at);) at++;
    }
    piece->end = gap->start = at < end ? at : end;
    return kind;
}
