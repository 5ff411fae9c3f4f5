// UTF-8, one character at a time.
#ifndef MPA_BASE_UTF8_H
#define MPA_BASE_UTF8_H

#include <stdbool.h>

#include "base/buffer.h"

enum { UTF8_LONGEST = 4, UTF8_INVALID = 0, UTF8_INCOMPLETE = -1 };

static inline bool utf8_is_continuation(uint8_t byte) {
    return (byte & 0xC0) == 0x80;
}

// The length of the byte order mark that a text starts with, or 0.
static inline uint32_t utf8_mark_length(const void *text, size_t size) {
    return size >= 3 && __builtin_memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

// Whether a text starts as UTF-16 does, with its byte order mark or with four characters of ASCII.
bool utf8_is_wide(const void *text, size_t size);
#define WIDE_TEXT_ADVICE "is in UTF-16; save it as UTF-8"

// Returns the length of the character that `bytes` start with, or one of the two failures. `size` is not 0.
int utf8_decode(const uint8_t *bytes, size_t size, uint32_t *character);
int utf8_spell(uint32_t character, uint8_t bytes[UTF8_LONGEST]);
void utf8_append(Buffer *buffer, uint32_t character);

#endif
