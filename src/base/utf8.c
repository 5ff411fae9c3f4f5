// UTF-8. The C library's functions for it depend on the process's locale, which a library may not change.
#include "base/utf8.h"

#include <string.h>

bool utf8_is_wide(const void *text, size_t size) {
    const uint8_t *bytes = text;
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) return true;
    if (size < 8) return false;
    size_t low = bytes[0] == 0; // where a character has its low byte
    for (size_t at = 0; at < 8; at += 2) {
        uint8_t character = bytes[at + low];
        bool is_text = (character >= ' ' && character <= '~') || (character >= '\t' && character <= '\r');
        if (!is_text || bytes[at + !low]) return false;
    }
    return true;
}

int utf8_decode(const uint8_t *bytes, size_t size, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *character = bytes[0];
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) return UTF8_INVALID;
    int length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((size_t)i == size) return UTF8_INCOMPLETE;
        if (!utf8_is_continuation(bytes[i])) return UTF8_INVALID;
        value = value << 6 | (bytes[i] & 0x3F);
    }
    if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return UTF8_INVALID;
    *character = value;
    return length;
}

int utf8_spell(uint32_t character, uint8_t bytes[UTF8_LONGEST]) {
    int length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (int i = length - 1; i > 0; i--, character >>= 6) bytes[i] = 0x80 | (character & 0x3F);
    bytes[0] = (uint8_t)(length == 1 ? character : character | 0xFF00U >> length);
    return length;
}

void utf8_append(Buffer *buffer, uint32_t character) {
    buffer->size += (size_t)utf8_spell(character, buffer_reserve(buffer, UTF8_LONGEST));
}
