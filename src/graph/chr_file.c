// Borland's format for stroke fonts. A line of text ends with Ctrl-Z, and the word after that is the offset of the
// description. Then come an offset for each letter, a width for each, and the strokes, of two bytes each.
#include "graph/fonts.h"

enum { END_OF_TEXT = 0x1A };
enum { LETTER_COUNT = 1, FIRST_CODE = 4, STROKES_OFFSET = 5, TOP = 8, BOTTOM = 10, DESCRIPTION_SIZE = 16 };
enum { PEN_DONE, PEN_SCANS, PEN_MOVES, PEN_DRAWS };

static int byte_at(Span bytes, uint32_t offset) {
    return offset < bytes.room ? bytes.at[offset] : 0;
}

static uint32_t word_at(Span bytes, uint32_t offset) {
    return (uint32_t)(byte_at(bytes, offset) | byte_at(bytes, offset + 1) << 8);
}

static Span description_of(Span file) {
    const uint8_t *end = memchr(file.at, END_OF_TEXT, file.room);
    uint32_t offset = (uint32_t)least(end ? word_at(file, (uint32_t)(end - file.at) + 1) : file.room, file.room);
    return (Span){file.at + offset, file.room - offset};
}

static bool find_letter(Span font, int code, uint32_t *index) {
    *index = (uint32_t)(code - byte_at(font, FIRST_CODE));
    return *index < word_at(font, LETTER_COUNT);
}

int chr_height(Span file) {
    Span font = description_of(file);
    return (int8_t)byte_at(font, TOP) - (int8_t)byte_at(font, BOTTOM);
}

int chr_width(Span file, int code) {
    Span font = description_of(file);
    uint32_t index;
    return find_letter(font, code, &index) ? byte_at(font, DESCRIPTION_SIZE + 2 * word_at(font, LETTER_COUNT) + index)
                                           : 0;
}

// The low seven bits are a number with a sign.
static int coordinate(int byte) {
    return (byte & 0x3F) - (byte & 0x40);
}

void chr_strokes(Span file, int code, PenStrokes *strokes) {
    Span font = description_of(file);
    uint32_t index;
    if (!find_letter(font, code, &index)) return;
    for (uint32_t at = word_at(font, STROKES_OFFSET) + word_at(font, DESCRIPTION_SIZE + 2 * index);; at += 2) {
        int x = byte_at(font, at), y = byte_at(font, at + 1), pen = (x >> 7) << 1 | y >> 7;
        if (pen == PEN_DONE) return;
        if (pen != PEN_SCANS) ARRAY_PUSH(*strokes, (PenStroke){{coordinate(x), coordinate(y)}, pen == PEN_DRAWS});
    }
}
