// Between the program's bytes and the characters that people see and type.
//
// The text of a DOS source is in the code page. That of any other is UTF-8 wherever it is valid as such.
#include "pc/state.h"

bool glyphs_are_bytes(const Pc *pc) {
    return pc->options.code_page || pc->machine->image->encoding == ENCODING_DOS;
}

const Glyphs *glyphs_loaded(Pc *pc) {
    Glyphs *glyphs = &pc->glyphs;
    if (glyphs->is_loaded) return glyphs;
    codepage_load(&glyphs->page, pc_code_page(pc->machine));
    glyphs->shown = glyphs->page;
    glyphs->is_loaded = true;
    return glyphs;
}

// A character outside the page borrows a code that is not on the screen. Those of frames are the last to go.
uint8_t glyphs_code(Pc *pc, uint32_t character) {
    int code = codepage_find(&glyphs_loaded(pc)->shown, character);
    if (code != NOT_IN_PAGE) return (uint8_t)code;
    bool is_on_screen[256] = {0};
    const uint8_t *cells = display_text(pc).cells;
    for (size_t at = 0, size = display_size(pc); at < size; at += 2) is_on_screen[cells[at]] = true;
    enum { LETTERS = 80 };
    for (uint32_t tried = 0; tried < 128; tried++) {
        uint32_t turn = tried < LETTERS ? (pc->glyphs.loans + tried) % LETTERS : tried;
        code = (int)(0x80 + (0x60 + turn) % 0x80);
        if (is_on_screen[code]) continue;
        pc->glyphs.loans += tried + 1;
        pc->glyphs.shown.characters[code] = character;
        fonts_note_loan(pc, (uint8_t)code);
        return (uint8_t)code;
    }
    return '?';
}

// Two frame characters written as #205#187 are valid UTF-8 by accident.
static bool is_drawing(const Pc *pc, const uint8_t bytes[2]) {
    if (bytes[0] >= 0xE0 || bytes[1] < 0xB0) return false;
    if (pc->machine->image->encoding == ENCODING_UTF8)
        return bytes[0] == 0xCD || bytes[0] >= 0xDB || (bytes[0] == 0xC4 && (bytes[1] == 0xBF || bytes[1] == 0xB4));
    return !strchr("\xC2\xC3\xC5\xCE\xCF\xD0\xD1", bytes[0]); // the commonest Latin, Greek and Cyrillic
}

int glyphs_decode(const Pc *pc, const Fragment *fragment, uint32_t *character) {
    if (glyphs_are_bytes(pc) || (fragment->length == 2 && is_drawing(pc, fragment->bytes))) return UTF8_INVALID;
    return utf8_decode(fragment->bytes, (size_t)fragment->length, character);
}

// Bytes that turn out not to be UTF-8 are characters of the code page.
static void send_held_bytes(Pc *pc, Buffer *text) {
    Fragment *held = &pc->console.sent;
    for (int i = 0; i < held->length; i++) utf8_append(text, glyphs_loaded(pc)->page.characters[held->bytes[i]]);
    held->length = 0;
}

// The start of a character waits in Console.sent for its end, or for a call with no bytes.
void glyphs_to_utf8(Pc *pc, const uint8_t *bytes, size_t size, Buffer *text) {
    Fragment *held = &pc->console.sent;
    if (size == 0) send_held_bytes(pc, text);
    for (size_t at = 0; at < size;) {
        if (!held->length && bytes[at] < 0x80) {
            buffer_byte(text, bytes[at++]);
            continue;
        }
        held->bytes[held->length++] = bytes[at++];
        uint32_t character;
        int outcome = glyphs_decode(pc, held, &character);
        if (outcome == UTF8_INVALID) {
            if (held->length > 1) held->length--, at--; // the byte that did not fit may start another character
            send_held_bytes(pc, text);
        } else if (outcome != UTF8_INCOMPLETE) {
            utf8_append(text, character);
            held->length = 0;
        }
    }
}

int glyphs_from_character(Pc *pc, uint32_t character, uint8_t bytes[UTF8_LONGEST]) {
    if (character < 0x80 || (!glyphs_are_bytes(pc) && pc->machine->image->encoding == ENCODING_UTF8))
        return utf8_spell(character, bytes);
    int code = codepage_find(&glyphs_loaded(pc)->page, character);
    if (code == NOT_IN_PAGE && !glyphs_are_bytes(pc)) return utf8_spell(character, bytes);
    bytes[0] = code == NOT_IN_PAGE ? '?' : (uint8_t)code;
    return 1;
}
