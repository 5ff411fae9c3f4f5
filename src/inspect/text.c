// Showing text of unknown origin.
#include "inspect/text.h"

#include <string.h>

#include "base/utf8.h"
#include "host/codepage.h"

enum { DELETE = 0x7F };

bool text_is_utf8(const char *text, size_t length) {
    for (size_t at = 0; at < length;) {
        uint32_t character;
        int size = utf8_decode((const uint8_t *)text + at, length - at, &character);
        if (size == UTF8_INVALID || size == UTF8_INCOMPLETE) return false;
        at += (size_t)size;
    }
    return true;
}

bool text_append_decoded(Buffer *out, const char *text, size_t length, uint32_t code_page) {
    if (text_is_utf8(text, length)) {
        buffer_append(out, text, length);
        return true;
    }
    CodePage page;
    codepage_load(&page, code_page ? code_page : DEFAULT_CODE_PAGE);
    for (const uint8_t *byte = (const uint8_t *)text; byte < (const uint8_t *)text + length; byte++)
        utf8_append(out, *byte <= DELETE ? *byte : page.characters[*byte]);
    return false;
}

bool text_append_utf8(Buffer *out, const char *text, size_t length) {
    return text_append_decoded(out, text, length, 0);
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
            utf8_append(out, REPLACEMENT_CHARACTER);
            i++;
        } else {
            buffer_byte(out, byte);
        }
    }
    buffer_free(&utf8);
    return was_utf8;
}

json_t *json_text(const char *text, size_t length) {
    Buffer utf8 = {0};
    text_append_utf8(&utf8, text, length);
    json_t *string = json_stringn(buffer_text(&utf8), utf8.size);
    buffer_free(&utf8);
    return string;
}

json_t *json_text_or_null(const char *text) {
    return text ? json_text(text, strlen(text)) : json_null();
}

void text_append_base64(Buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++) group = group << 8 | (i < size ? bytes[i] : 0);
        for (size_t i = 0; i < 4; i++)
            buffer_byte(out, at + i > size ? '=' : (uint8_t)digits[group >> (18 - 6 * i) & 63]);
    }
}
