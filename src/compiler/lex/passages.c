// Cutting up source text without compiling it.
#include "compiler/lex/passages.h"

#include <string.h>
#include <strings.h>

#include "compiler/lex/characters.h"

static const char *past_closer(const char *at, const char *end, const char *closer) {
    const char *found = at < end ? memmem(at, (size_t)(end - at), closer, strlen(closer)) : NULL;
    return found ? found + strlen(closer) : end;
}

// A hexadecimal number and an assembler's @@label hold no name.
static const char *past_word_or_sign(const char *at) {
    if (at[0] == '@' && at[1] == '@') return past_name(at + 2);
    return is_name_part(*at) || *at == '$' ? past_name(at + 1) : at + 1;
}

PassageKind passage_take(Passage *rest, Passage *piece) {
    const char *at = rest->start, *end = rest->end;
    while (at < end && (uint8_t)*at <= ' ') at++;
    if (at == end) return PASSAGE_NONE;
    PassageKind kind = is_name_start(*at) ? PASSAGE_NAME : PASSAGE_OTHER;
    piece->start = at;
    if (starts_comment(at)) {
        const char *inside = at + (*at == '{' ? 1 : 2);
        if (*inside != '$') kind = PASSAGE_COMMENT;
        at = past_closer(inside, end, *at == '{' ? "}" : "*)");
    } else if (*at == '\'') {
        at += 1 + strcspn(at + 1, "'\r\n") + 1;
    } else {
        at = past_word_or_sign(at);
    }
    piece->end = rest->start = at < end ? at : end;
    return kind;
}

bool passage_is(Passage passage, const char *word) {
    return passage_length(passage) == strlen(word) && strncasecmp(passage.start, word, strlen(word)) == 0;
}

Passage passage_unit_name(Passage text) {
    bool follows_keyword = false;
    Passage piece;
    for (PassageKind kind; (kind = passage_take(&text, &piece)) != PASSAGE_NONE;) {
        if (kind != PASSAGE_NAME) continue;
        if (follows_keyword) return piece;
        follows_keyword = passage_is(piece, "unit");
    }
    return (Passage){0};
}
