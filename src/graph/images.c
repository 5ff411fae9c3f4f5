// Reading pixels, and the rows of GetImage and PutImage. With 16 colours a row is a run of bytes for each plane, from
// plane 3 down; with any other number its pixels are packed, the first in the high bits.
#include "graph/easel.h"

enum { PLANES = 4 };

static int bits_for_a_pixel(const Easel *easel) {
    int highest = easel->settings->max_colour;
    return highest > 15 ? 8 : highest > 3 ? PLANES : highest > 1 ? 2 : 1;
}

static bool has_planes(const Easel *easel) {
    return bits_for_a_pixel(easel) == PLANES && easel->canvas.layout == LAYOUT_PLANES;
}

uint32_t image_row_size(const Easel *easel, int width) {
    return (uint32_t)(has_planes(easel) ? (width + 7) / 8 * PLANES : (width * bits_for_a_pixel(easel) + 7) / 8);
}

// Reading does not clip. Like the driver's, the address runs on into later rows, and wraps round at 64K.
static Quad quad_at(const Canvas *canvas, uint32_t column, int y) {
    return canvas->memory->quads[(uint16_t)(canvas->start + (uint32_t)y * canvas->pitch + column)];
}

uint8_t image_pixel(const Easel *easel, Point point) {
    const Canvas *canvas = &easel->canvas;
    if (has_planes(easel)) return quad_pixel(quad_at(canvas, (uint16_t)point.x / 8, point.y), point.x & 7);
    if (!box_holds(easel_screen(easel), point)) return 0;
    return canvas_get(canvas, point.x, point.y) & easel->settings->max_colour;
}

// Each plane's byte of the result is the eight bits that start `shift` bits into `first`, and go on into `second`.
static inline Quad funnel(Quad first, Quad second, int shift) {
    Quad low = quad_of_byte((uint8_t)((1 << shift) - 1));
    return (first << shift & ~low) | (second >> (8 - shift) & low);
}

static void get_planes(const Canvas *canvas, int x, int y, int width, uint8_t *row) {
    int size = (width + 7) / 8;
    for (int i = 0; i < size; i++) {
        uint32_t column = (uint32_t)(x / 8 + i);
        Quad quad = funnel(quad_at(canvas, column, y), quad_at(canvas, column + 1, y), x & 7);
        if (i == size - 1) quad &= ~quad_of_byte(0x7F >> ((width - 1) & 7));
        for (int plane = 0; plane < PLANES; plane++)
            row[(PLANES - 1 - plane) * size + i] = (uint8_t)(quad >> 8 * plane);
    }
}

static inline Quad image_quad(const uint8_t *at, int size) {
    return (Quad)at[0] << 24 | (Quad)at[size] << 16 | (Quad)at[2 * size] << 8 | at[3 * size];
}

static inline void blend(Quad *target, Quad source, Quad mask, Ink ink) {
    *target ^= (*target ^ ink_apply(ink, *target, source)) & mask;
}

// It is inlined for each ink, so that the loop does not ask which it has.
static inline __attribute__((always_inline)) void put_planes(const Canvas *canvas, Box box, const uint8_t *rows,
                                                             Ink ink) {
    int size = (box.right - box.left) / 8 + 1, shift = 8 - (box.left & 7), last = box.right / 8 - box.left / 8;
    Quad first_mask = quad_of_byte(0xFF >> (box.left & 7)), last_mask = ~quad_of_byte(0x7F >> (box.right & 7));
    for (int y = box.top; y <= box.bottom; y++, rows += PLANES * size) {
        Quad *target = canvas_quad(canvas, box.left, y), before = 0, mask = first_mask;
        for (int i = 0; i < last; i++, mask = UINT32_MAX) {
            Quad quad = image_quad(rows + i, size);
            blend(target + i, funnel(before, quad, shift), mask, ink);
            before = quad;
        }
        blend(target + last, funnel(before, last < size ? image_quad(rows + last, size) : 0, shift), mask & last_mask,
              ink);
    }
}

static void get_packed(const Easel *easel, int x, int y, int width, uint8_t *row) {
    int bits = bits_for_a_pixel(easel);
    if (bits == 8 && box_holds(easel_screen(easel), (Point){x + width - 1, y})) {
        canvas_read_row(&easel->canvas, x, y, width, row);
        return;
    }
    memset(row, 0, image_row_size(easel, width));
    for (int i = 0; i < width; i++)
        row[i * bits / 8] |= (uint8_t)(image_pixel(easel, (Point){x + i, y}) << (8 - bits - i * bits % 8));
}

static void put_packed(const Easel *easel, int x, int y, int width, const uint8_t *row, Ink ink) {
    int bits = bits_for_a_pixel(easel);
    if (bits == 8) {
        canvas_write_row(&easel->canvas, x, y, width, row, ink);
        return;
    }
    // TP7's CGA driver mixes up three of the operations (graph/random-scenes).
    ink = ink == INK_COPY ? INK_OR : ink == INK_OR ? INK_AND : ink == INK_AND ? INK_COPY : ink;
    // The canvas may have more colours than the driver.
    int highest = (1 << bits) - 1, inverse = ink == INK_NOT ? highest : 0;
    for (int i = 0; i < width; i++) {
        int colour = (row[i * bits / 8] >> (8 - bits - i * bits % 8) & highest) ^ inverse;
        canvas_put(&easel->canvas, x + i, y, (uint8_t)colour, inverse ? INK_COPY : ink);
    }
}

void image_get(const Easel *easel, Box box, uint8_t *rows) {
    int width = box.right - box.left + 1;
    for (int y = box.top; y <= box.bottom; y++, rows += image_row_size(easel, width))
        if (has_planes(easel))
            get_planes(&easel->canvas, box.left, y, width, rows);
        else
            get_packed(easel, box.left, y, width, rows);
}

void image_put(const Easel *easel, Box box, const uint8_t *rows, Ink ink) {
    int width = box.right - box.left + 1;
    if (!has_planes(easel))
        for (int y = box.top; y <= box.bottom; y++, rows += image_row_size(easel, width))
            put_packed(easel, box.left, y, width, rows, ink);
    else if (ink == INK_COPY)
        put_planes(&easel->canvas, box, rows, INK_COPY);
    else if (ink == INK_XOR)
        put_planes(&easel->canvas, box, rows, INK_XOR);
    else
        put_planes(&easel->canvas, box, rows, ink);
}
