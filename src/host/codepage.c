// Code pages, from iconv.
#include "host/codepage.h"

#include <iconv.h>
#include <locale.h>
#include <stdio.h>
#include <uchar.h>
#include <wctype.h>

// iconv keeps these as controls.
static const char32_t low_glyphs[] = U" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

static uint32_t convert(iconv_t converter, uint8_t byte) {
    uint32_t character = REPLACEMENT_CHARACTER;
    char *from = (char *)&byte, *to = (char *)&character;
    size_t from_size = 1, to_size = sizeof character;
    iconv(converter, &from, &from_size, &to, &to_size);
    iconv(converter, NULL, NULL, &to, &to_size); // some pages hold a letter back, in case an accent follows
    return character;
}

bool codepage_load(CodePage *page, uint32_t number) {
    for (uint32_t code = 0; code < 256; code++)
        page->characters[code] = code < ' ' ? low_glyphs[code] : code < 0x80 ? code : REPLACEMENT_CHARACTER;
    page->characters[0x7F] = U'⌂';
    char name[16];
    (void)snprintf(name, sizeof name, "CP%u", number);
    iconv_t converter = iconv_open("WCHAR_T", name);
    if ((intptr_t)converter == -1) return false;
    uint32_t known = 0;
    for (uint32_t code = 0x80; code < 256; code++) {
        page->characters[code] = convert(converter, (uint8_t)code);
        known += page->characters[code] != REPLACEMENT_CHARACTER;
    }
    bool extends_ascii = convert(converter, 'A') == 'A';
    iconv_close(converter);
    return extends_ascii && known > 0x40;
}

int codepage_find(const CodePage *page, uint32_t character) {
    if (character < 0x80) return (int)character;
    // That one marks the codes that the page leaves undefined.
    for (int code = 255; code > 0 && character != REPLACEMENT_CHARACTER; code--)
        if (page->characters[code] == character) return code;
    return NOT_IN_PAGE;
}

void codepage_capitals(uint32_t number, uint8_t capitals[128]) {
    CodePage page;
    locale_t unicode = codepage_load(&page, number) ? newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL) : NULL;
    for (int byte = 128; byte < 256; byte++) {
        uint32_t character = page.characters[byte], capital = unicode ? towupper_l(character, unicode) : character;
        int found = capital == character ? NOT_IN_PAGE : codepage_find(&page, capital);
        capitals[byte - 128] = (uint8_t)(found == NOT_IN_PAGE ? byte : found);
    }
    if (unicode) freelocale(unicode);
}
