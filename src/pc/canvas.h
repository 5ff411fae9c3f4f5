// Pixels in the video memory of a graphics mode, for the BIOS and unit Graph. The graphics controller plays no part.
//
// Nothing here clips: every pixel must lie on the canvas. A canvas holds until the next port write or INT 10h.
#ifndef MPA_PC_CANVAS_H
#define MPA_PC_CANVAS_H

#include "pc/vga.h"

typedef struct {
    VideoLayout layout;
    int width, height, colours; // all 0 in a text mode
    uint32_t start, pitch;      // in quads for planes, and otherwise in bytes
    uint32_t bank;              // the one that is in the block
    uint8_t *block;             // A000, or B800
    VideoMemory *memory;
} Canvas;

// In the order of Graph's CopyPut to NotPut.
typedef enum { INK_COPY, INK_XOR, INK_OR, INK_AND, INK_NOT } Ink;

// A page that the mode lacks is taken modulo VideoMode.pages. video_set_page shows one.
// It is made in place, since copying it would take GetPixel half of its time.
void canvas_prepare(Canvas *canvas, Pc *pc, int page);

static inline Canvas canvas_of(Pc *pc, int page) {
    Canvas canvas;
    canvas_prepare(&canvas, pc, page);
    return canvas;
}

// Draws from `left` to `right`, inclusive. A pixel gets `colour` if bit 7 - x % 8 of the pattern is set, or else `gap`.
void canvas_span(const Canvas *canvas, int left, int right, int y, uint8_t pattern, uint8_t colour, uint8_t gap);
// A byte for each pixel.
void canvas_read_row(const Canvas *canvas, int x, int y, int count, uint8_t *pixels);
void canvas_write_row(const Canvas *canvas, int x, int y, int count, const uint8_t *pixels, Ink ink);

static inline uint32_t ink_apply(Ink ink, uint32_t old, uint32_t new) {
    return ink == INK_COPY  ? new
           : ink == INK_XOR ? old ^ new
           : ink == INK_OR  ? old | new
           : ink == INK_AND ? old &new
                            : ~new;
}

// For LAYOUT_PLANES: the eight pixels around this one. The rest of the row follows it.
static inline Quad *canvas_quad(const Canvas *canvas, int x, int y) {
    return canvas->memory->quads + canvas->start + (uint32_t)y * canvas->pitch + (uint32_t)x / 8;
}

// For the other layouts: the byte that holds a pixel. Under LAYOUT_BANKS a row may be in two pieces.
static inline uint8_t *canvas_byte(const Canvas *canvas, int x, int y) {
    if (canvas->layout == LAYOUT_CGA) return canvas->block + (y % 2 * 0x2000 + y / 2 * 80 + x * canvas->colours / 16);
    uint32_t at = canvas->start + (uint32_t)y * canvas->pitch + (uint32_t)x, bank = at / SEGMENT_SIZE % BANK_COUNT;
    return (bank == canvas->bank ? canvas->block : canvas->memory->banks[bank]) + at % SEGMENT_SIZE;
}

// How far above bit 0 a pixel lies in its byte.
static inline int canvas_shift(const Canvas *canvas, int x) {
    return canvas->layout != LAYOUT_CGA ? 0 : (7 - (x & 7)) * (canvas->colours / 2) % 8;
}

static inline uint8_t canvas_get(const Canvas *canvas, int x, int y) {
    if (canvas->layout == LAYOUT_PLANES) return quad_pixel(*canvas_quad(canvas, x, y), x & 7) & (canvas->colours - 1);
    return *canvas_byte(canvas, x, y) >> canvas_shift(canvas, x) & (canvas->colours - 1);
}

static inline void canvas_put(const Canvas *canvas, int x, int y, uint8_t colour, Ink ink) {
    if (canvas->layout == LAYOUT_PLANES) {
        Quad *quad = canvas_quad(canvas, x, y), mask = quad_of_byte(0x80 >> (x & 7));
        *quad ^= (*quad ^ ink_apply(ink, *quad, quad_of_colour(colour))) & mask;
        return;
    }
    uint8_t *byte = canvas_byte(canvas, x, y);
    int shift = canvas_shift(canvas, x);
    *byte ^= (*byte ^ ink_apply(ink, *byte, (uint32_t)colour << shift)) & (uint32_t)(canvas->colours - 1) << shift;
}

#endif
