// Drawing a picture with the Linux console's VGA fonts, which the build embeds as they come: PSF 1, compressed.
#include "host/png.h"

#include <errno.h>
#include <libpng16/png.h>
#include <zlib.h>

#include "base/alloc.h"

enum { FONT_ROOM = 1 << 15, HEADER_SIZE = 4, GLYPH_COUNT = 512, WIDTH = 8, END_OF_GLYPH = 0xFFFF, FONTS_PER_SIZE = 3 };

typedef struct {
    const uint8_t *start, *end;
} Packed;

#ifdef MPA_FONT_DIR
#define EMBED_FONT(symbol, name)                                                                                   \
    __asm__(".pushsection .rodata\n" #symbol ":\n.incbin \"" MPA_FONT_DIR "/" name ".psf.gz\"\n" #symbol "_end:\n" \
            ".popsection");                                                                                        \
    extern const uint8_t symbol[] __attribute__((visibility("hidden"))),                                           \
        symbol##_end[] __attribute__((visibility("hidden")))
// The first that has a character wins. Uni2 has the most, but draws double frames as single ones.
EMBED_FONT(tall_greek, "FullGreek-VGA16");
EMBED_FONT(tall_slavic, "FullCyrSlav-VGA16");
EMBED_FONT(tall, "Uni2-VGA16");
EMBED_FONT(small_greek, "FullGreek-VGA8");
EMBED_FONT(small_slavic, "FullCyrSlav-VGA8");
EMBED_FONT(small, "Uni2-VGA8");
static const Packed packed[2][FONTS_PER_SIZE] = {
    {{tall_greek, tall_greek_end}, {tall_slavic, tall_slavic_end}, {tall, tall_end}},
    {{small_greek, small_greek_end}, {small_slavic, small_slavic_end}, {small, small_end}}};
#else
static const Packed packed[2][FONTS_PER_SIZE];
#endif

typedef struct {
    uint8_t bytes[FONTS_PER_SIZE][FONT_ROOM];
    const uint8_t *glyphs[0x10000]; // by character
} Font;

bool png_has_fonts(void) {
    return packed[0][0].start;
}

static void add_font(Font *font, Packed file, uint8_t *bytes, size_t height) {
    z_stream stream = {.next_in = (uint8_t *)file.start,
                       .avail_in = (uInt)(file.end - file.start),
                       .next_out = bytes,
                       .avail_out = FONT_ROOM};
    if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) return;
    inflate(&stream, Z_FINISH);
    const uint8_t *glyph = bytes + HEADER_SIZE;
    for (const uint8_t *at = glyph + GLYPH_COUNT * height; at + 1 < stream.next_out; at += 2) {
        int character = at[0] | at[1] << 8;
        if (character == END_OF_GLYPH) glyph += height;
        if (character != END_OF_GLYPH && !font->glyphs[character]) font->glyphs[character] = glyph;
    }
    inflateEnd(&stream);
}

static const uint8_t *find_glyph(const Font *font, uint32_t character) {
    character = character == U'►' ? U'▶' : character == U'◄' ? U'◀' : character;
    return character < COUNT_OF(font->glyphs) && font->glyphs[character] ? font->glyphs[character] : font->glyphs['?'];
}

bool png_of_picture(const Picture *picture, const uint8_t colours[16 * 3], bool is_small, Buffer *file) {
    errno = ENOTSUP;
    if (!png_has_fonts()) return false;
    uint32_t height = is_small ? 8 : 16, stretch = picture->columns <= 40 ? 2 : 1;
    Font *font = alloc_zeroed(sizeof *font);
    for (int i = 0; i < FONTS_PER_SIZE; i++) add_font(font, packed[is_small][i], font->bytes[i], height);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)picture->columns * WIDTH * stretch,
                       .height = (uint32_t)picture->rows * height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = 16};
    uint8_t *pixels = alloc_zeroed((size_t)image.width * image.height), *pixel = pixels;
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++) {
            Cell cell = picture->cells[y / height][x / stretch / WIDTH];
            const uint8_t *glyph = find_glyph(font, cell.character);
            bool is_lit = (glyph && glyph[y % height] << x / stretch % WIDTH & 0x80) ||
                          (cell.is_underlined && y % height == height - 1);
            *pixel++ = is_lit ? cell.foreground : cell.background;
        }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    bool is_made = png_image_write_to_memory(&image, buffer_reserve(file, size), &size, false, pixels, 0, colours);
    file->size += is_made ? size : 0;
    free(pixels);
    free(font);
    return is_made;
}
