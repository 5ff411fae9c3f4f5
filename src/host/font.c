// The Linux console's VGA fonts, which the build embeds as they come: PSF 1, compressed.
#include "host/font.h"

#include <zlib.h>

#include "base/alloc.h"

enum { FONT_ROOM = 1 << 15, HEADER_SIZE = 4, GLYPH_COUNT = 512, END_OF_GLYPH = 0xFFFF, FONTS_PER_SIZE = 3 };

typedef struct {
    const uint8_t *start, *end;
} Packed;

#ifdef MPA_FONT_DIR
// The first that has a character wins. Uni2 has the most, but draws double frames as single ones.
#define EACH_FONT(X, height) X(FullGreek, height) X(FullCyrSlav, height) X(Uni2, height)
#define EMBED_FONT(name, height)                                                                         \
    __asm__(".pushsection .rodata\n" #name #height ":\n.incbin \"" MPA_FONT_DIR "/" #name "-VGA" #height \
            ".psf.gz\"\n" #name #height "_end:\n.popsection");                                           \
    extern const uint8_t name##height[] __attribute__((visibility("hidden"))),                           \
        name##height##_end[] __attribute__((visibility("hidden")));
#define ENTRY(name, height) {name##height, name##height##_end},
EACH_FONT(EMBED_FONT, 8)
EACH_FONT(EMBED_FONT, 14)
EACH_FONT(EMBED_FONT, 16)
static const Packed packed[3][FONTS_PER_SIZE] = {{EACH_FONT(ENTRY, 8)}, {EACH_FONT(ENTRY, 14)}, {EACH_FONT(ENTRY, 16)}};
#else
static const Packed packed[3][FONTS_PER_SIZE];
#endif

typedef struct {
    uint8_t bytes[FONTS_PER_SIZE][FONT_ROOM];
    const uint8_t *glyphs[0x10000]; // by character
} Font;

bool font_is_present(void) {
    return packed[0][0].start;
}

// Returns how many bytes it has made.
static size_t unpack(Packed file, uint8_t *bytes, size_t room) {
    z_stream stream = {.next_in = (uint8_t *)file.start, .avail_in = (uInt)(file.end - file.start)};
    stream.next_out = bytes;
    stream.avail_out = (uInt)room;
    if (!file.start || inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) return 0;
    inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return stream.total_out;
}

static void add_font(Font *font, Packed file, uint8_t *bytes, size_t height) {
    const uint8_t *glyph = bytes + HEADER_SIZE, *end = bytes + unpack(file, bytes, FONT_ROOM);
    for (const uint8_t *at = glyph + GLYPH_COUNT * height; at + 1 < end; at += 2) {
        int character = at[0] | at[1] << 8;
        if (character == END_OF_GLYPH) glyph += height;
        if (character != END_OF_GLYPH && !font->glyphs[character]) font->glyphs[character] = glyph;
    }
}

static const uint8_t *find_glyph(const Font *font, uint32_t character) {
    character = character == U'►' ? U'▶' : character == U'◄' ? U'◀' : character == 0xA0 ? ' ' : character;
    return character < COUNT_OF(font->glyphs) && font->glyphs[character] ? font->glyphs[character] : font->glyphs['?'];
}

void font_draw(const uint32_t *characters, size_t count, int height, uint8_t *shapes) {
    size_t size = (size_t)height;
    memset(shapes, 0, count * size);
    if (!font_is_present()) return;
    Font *font = alloc_zeroed(sizeof *font);
    for (int i = 0; i < FONTS_PER_SIZE; i++)
        add_font(font, packed[(height > 8) + (height > 14)][i], font->bytes[i], size);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *glyph = find_glyph(font, characters[i]);
        if (glyph) memcpy(shapes + i * size, glyph, size);
    }
    free(font);
}

// The fonts have these characters at their own codes.
void font_draw_ascii(uint8_t shapes[128 * 8]) {
    enum { FIRST = ' ' * 8, END = 127 * 8 };
    uint8_t bytes[HEADER_SIZE + END];
    if (unpack(packed[0][0], bytes, sizeof bytes) == sizeof bytes)
        memcpy(shapes + FIRST, bytes + HEADER_SIZE + FIRST, END - FIRST);
}
