// Showing text of unknown origin: source lines, names and messages. What is not valid UTF-8 is read as code page 437.
#ifndef MPA_INSPECT_TEXT_H
#define MPA_INSPECT_TEXT_H

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"

bool text_is_utf8(const char *text, size_t length);

// Appends the text as UTF-8, a character for a character. Returns whether it was UTF-8 already.
bool text_append_utf8(Buffer *out, const char *text, size_t length);
// The same, through the code page that the user has named, or 0.
bool text_append_decoded(Buffer *out, const char *text, size_t length, uint32_t code_page);

// As text_append_utf8, but a control character other than a tab becomes a visible one, so that a terminal does not obey
// it.
bool text_append_printable(Buffer *out, const char *text, size_t length);

void text_append_base64(Buffer *out, const uint8_t *bytes, size_t size);

// These convert as text_append_utf8 does.
json_t *json_text(const char *text, size_t length);
json_t *json_text_or_null(const char *text);

// The ending of a regular noun that follows this number.
static inline const char *text_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
