// FloodFill, with the habits of TP7's (graph/flood-habits). It does not remember where it has been: it goes on to a
// neighbouring row only where that differs from what the pattern would make of it. So a row that already looks
// filled stops it. Rows that the pattern leaves blank are always entered, but the flood cannot turn round in them.
#include "graph/easel.h"

// Pixels of a row that touch a filled run.
typedef struct {
    int left, right, y, direction;
} Shadow;

typedef struct {
    const Easel *easel;
    uint8_t colour, border;
    ARRAY(Shadow) shadows;
    uint8_t *entered; // for the first pixel of each blank run, the directions in which it has been crossed
} Flood;

// Of the eight pixels around x, the first in bit 7: those that are not as this pattern would paint them.
static inline uint8_t differing(const Canvas *canvas, int x, int y, uint8_t pattern, uint8_t colour) {
    if (canvas->layout == LAYOUT_PLANES && canvas->colours == 16) {
        Quad difference = *canvas_quad(canvas, x, y) ^ (quad_of_colour(colour) & quad_of_byte(pattern));
        difference |= difference >> 16;
        return (uint8_t)(difference | difference >> 8);
    }
    uint8_t pixels[8], bits = 0;
    canvas_read_row(canvas, x & ~7, y, 8, pixels);
    for (int i = 0; i < 8; i++) bits |= (uint8_t)((pixels[i] != (pattern << i & 0x80 ? colour : 0)) << (7 - i));
    return bits;
}

static inline uint8_t borders(const Flood *flood, int x, int y) {
    return (uint8_t)~differing(&flood->easel->canvas, x, y, SOLID_ROW, flood->border);
}

static uint8_t pattern_of(const Flood *flood, int y) {
    return flood->colour ? easel_fill_row(flood->easel, y) : 0;
}

// The first pixel from x on that is to be filled; past `right` if there is none.
static int next_seed(const Flood *flood, int x, int right, int y) {
    uint8_t pattern = pattern_of(flood, y);
    for (; x <= right; x = (x | 7) + 1) {
        unsigned seeds = pattern ? differing(&flood->easel->canvas, x, y, pattern, flood->colour) : 0xFF;
        if (seeds) seeds &= ~borders(flood, x, y) & 0xFFU >> (x & 7);
        if (seeds) return (x & ~7) + __builtin_clz(seeds << 24);
    }
    return x;
}

static int left_end(const Flood *flood, int x, int y) {
    int edge = flood->easel->clip.left;
    for (; x >= edge; x = (x & ~7) - 1) {
        unsigned found = borders(flood, x, y) & 0xFF00U >> ((x & 7) + 1);
        if (found) return (int)most((x | 7) - __builtin_ctz(found) + 1, edge);
    }
    return edge;
}

static int right_end(const Flood *flood, int x, int y) {
    int edge = flood->easel->clip.right;
    for (; x <= edge; x = (x | 7) + 1) {
        unsigned found = borders(flood, x, y) & 0xFFU >> (x & 7);
        if (found) return (int)least((x & ~7) + __builtin_clz(found << 24) - 1, edge);
    }
    return edge;
}

// The columns at the clipping box's edges are painted, but cast no shadow.
static void cast_shadow(Flood *flood, int left, int right, int y, int direction) {
    Box clip = flood->easel->clip;
    if (y + direction < clip.top || y + direction > clip.bottom) return;
    int from = (int)least(left + (left == clip.left), clip.right), to = (int)most(from, right - (right == clip.right));
    ARRAY_PUSH(flood->shadows, (Shadow){from, to, y + direction, direction});
}

// Without this, each island in a blank area would double the work beyond it.
static bool is_first_crossing(Flood *flood, int left, int y, int direction) {
    const Canvas *canvas = &flood->easel->canvas;
    if (!flood->entered) flood->entered = alloc_zeroed((size_t)canvas->width * (size_t)canvas->height);
    uint8_t *entered = flood->entered + y * canvas->width + left, way = direction < 0 ? 1 : 2;
    bool is_first = !(*entered & way);
    *entered |= way;
    return is_first;
}

// Fills the run that holds this pixel, and returns its right end. The direction is 0 for the first run.
static int fill_run(Flood *flood, int x, int y, int direction) {
    int left = left_end(flood, x, y), right = right_end(flood, x, y);
    uint8_t pattern = pattern_of(flood, y);
    canvas_span(&flood->easel->canvas, left, right, y, pattern, flood->colour, 0);
    if (pattern || !direction) {
        int onwards = direction ? direction : 1;
        cast_shadow(flood, left, right, y, onwards);
        cast_shadow(flood, left, right, y, -onwards);
    } else if (is_first_crossing(flood, left, y, direction)) {
        cast_shadow(flood, left, right, y, direction);
    }
    return right;
}

void paint_flood(const Easel *easel, Point seed, uint8_t border) {
    Flood flood = {easel, .colour = easel_fill_colour(easel),
                   .border = easel->settings->max_colour == 1 ? border != 0 : border & easel->settings->max_colour};
    if (!box_holds(easel->clip, seed) || canvas_get(&easel->canvas, seed.x, seed.y) == flood.border) return;
    fill_run(&flood, seed.x, seed.y, 0);
    while (flood.shadows.count) {
        Shadow shadow = flood.shadows.items[--flood.shadows.count];
        for (int x = shadow.left; (x = next_seed(&flood, x, shadow.right, shadow.y)) <= shadow.right;)
            x = fill_run(&flood, x, shadow.y, shadow.direction) + 1;
    }
    ARRAY_FREE(flood.shadows);
    free(flood.entered);
}
