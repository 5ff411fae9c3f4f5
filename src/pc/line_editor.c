// Crt's line editor (crt/readln-line-editing, crt/readln-recall).
#include "pc/state.h"

enum { START = 'A' - '@', NEXT = 'D' - '@', REST = 'F' - '@', BACK = 'S' - '@' };

static void add(Pc *pc, Line *line, Pen pen, uint8_t byte) {
    if (line->length + 2 >= line->size) return;
    line->bytes[line->length++] = byte;
    console_write(pc, pen, &byte, 1);
}

// A character of UTF-8 goes as a whole.
static void rub_out(Pc *pc, Line *line, Pen pen) {
    if (line->length == 0) return;
    uint32_t length = 1, character;
    for (uint32_t tried = 2; !glyphs_are_bytes(pc) && tried <= UTF8_LONGEST && tried <= line->length; tried++)
        if (utf8_decode(line->bytes + line->length - tried, tried, &character) == (int)tried) length = tried;
    line->length -= length;
    console_write(pc, pen, (const uint8_t *)"\b \b", 3);
}

// What was typed earlier is still in the buffer.
static bool recall(Pc *pc, Line *line, Pen pen) {
    if (line->length + 2 >= line->size || line->bytes[line->length] < ' ') return false;
    add(pc, line, pen, line->bytes[line->length]);
    return true;
}

// Takes the keys that there are, and returns true once the line is complete. Line.size is at least 2.
bool line_edit(Pc *pc, Line *line, Pen pen) {
    for (uint16_t key; pc_take_key(pc->machine, &key);) {
        uint8_t byte = (uint8_t)key;
        if (byte == '\r') {
            line->bytes[line->length++] = '\r';
            line->bytes[line->length++] = '\n';
            console_write(pc, pen, (const uint8_t *)"\r\n", 2);
            return true;
        }
        if (byte && byte == line->end_key) {
            line->bytes[line->length++] = byte;
            return true;
        }
        if (byte >= ' ') add(pc, line, pen, byte);
        if (byte == '\b' || byte == BACK) rub_out(pc, line, pen);
        while ((byte == ESCAPE || byte == START) && line->length) rub_out(pc, line, pen);
        if (byte == NEXT) recall(pc, line, pen);
        while (byte == REST && recall(pc, line, pen)) continue;
    }
    return false;
}
