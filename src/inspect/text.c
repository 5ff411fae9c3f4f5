// Showing text of unknown origin.
#include "inspect/text.h"

#include <iconv.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

enum { DELETE = 0x7F, MAX_GROWTH = 3 }; // a byte of a code page becomes at most three of UTF-8

static bool convert(Buffer *out, const char *text, size_t length, const char *from, const char *to, size_t growth) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) return false;
    size_t room = length * growth;
    char *source = (char *)text, *target = (char *)buffer_reserve(out, room);
    bool converted = iconv(converter, &source, &length, &target, &room) != (size_t)-1;
    if (converted) out->size = (size_t)((uint8_t *)target - out->bytes);
    iconv_close(converter);
    return converted;
}

static bool is_utf8(const char *text, size_t length) {
    size_t ascii = 0;
    while (ascii < length && (uint8_t)text[ascii] <= DELETE) ascii++;
    if (ascii == length) return true;
    Buffer wide = {0};
    bool is_valid = convert(&wide, text, length, "UTF-8", "UTF-16LE", 2);
    buffer_free(&wide);
    return is_valid;
}

bool text_append_utf8(Buffer *out, const char *text, size_t length) {
    if (is_utf8(text, length)) {
        buffer_append(out, text, length);
        return true;
    }
    if (!convert(out, text, length, "CP437", "UTF-8", MAX_GROWTH))
        for (size_t i = 0; i < length; i++) buffer_byte(out, (uint8_t)text[i] <= DELETE ? text[i] : '?');
    return false;
}

bool text_append_printable(Buffer *out, const char *text, size_t length) {
    Buffer utf8 = {0};
    bool was_utf8 = text_append_utf8(&utf8, text, length);
    for (size_t i = 0; i < utf8.size; i++) {
        uint8_t byte = utf8.bytes[i];
        if ((byte < ' ' && byte != '\t') || byte == DELETE) {
            uint8_t picture[] = {0xE2, 0x90, byte == DELETE ? 0xA1 : 0x80 + byte}; // from Unicode's Control Pictures
            buffer_append(out, picture, sizeof picture);
        } else if (byte == 0xC2 && utf8.bytes[i + 1] < 0xA0) { // U+0080..U+009F are controls too
            buffer_puts(out, REPLACEMENT_CHARACTER);
            i++;
        } else {
            buffer_byte(out, byte);
        }
    }
    buffer_free(&utf8);
    return was_utf8;
}
