// Straight lines. The ends are moved to the clipping box first, so a clipped line is not quite part of the whole one.
#include "graph/easel.h"

enum { TO_THE_LEFT = 1, TO_THE_RIGHT = 2, ABOVE = 4, BELOW = 8 };

static int sides_of(Box box, Point point) {
    return (point.x < box.left) * TO_THE_LEFT | (point.x > box.right) * TO_THE_RIGHT | (point.y < box.top) * ABOVE |
           (point.y > box.bottom) * BELOW;
}

// Cohen and Sutherland's method, with the slope of the whole line at every step. Returns false if nothing is left.
static bool clip_line(Box box, Point *from, Point *to) {
    int across = to->x - from->x, down = to->y - from->y;
    if (across != (int16_t)across || down != (int16_t)down) return false;
    // Rounding can push an end back over an edge that it has left, but not for ever.
    for (int turn = 0; turn < 8; turn++) {
        int from_sides = sides_of(box, *from), to_sides = sides_of(box, *to);
        if (!(from_sides | to_sides)) return true;
        if (from_sides & to_sides) return false;
        Point *end = from_sides ? from : to;
        int sides = from_sides ? from_sides : to_sides;
        if (sides & (TO_THE_LEFT | TO_THE_RIGHT)) {
            int edge = sides & TO_THE_LEFT ? box.left : box.right;
            if (!across) return false;
            *end = point_at(edge, end->y + (int)((int64_t)(edge - end->x) * down / across));
        } else {
            int edge = sides & ABOVE ? box.top : box.bottom;
            if (!down) return false;
            *end = point_at(end->x + (int)((int64_t)(edge - end->y) * across / down), edge);
        }
    }
    return false;
}

// Bresenham's walk. It is inlined for the commonest lines, so that their loop does not ask what kind they are.
static inline __attribute__((always_inline)) void walk(Canvas canvas, Point from, Point to, uint16_t bits,
                                                       uint8_t colour, Ink ink) {
    int across = abs(to.x - from.x), down = abs(to.y - from.y);
    bool is_steep = down > across;
    int major = is_steep ? down : across, minor = is_steep ? across : down;
    Point slanting = {to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    Point straight = {is_steep ? 0 : slanting.x, is_steep ? slanting.y : 0};
    for (int i = 0, error = 2 * minor - major; i <= major; i++) {
        if (bits >> (i & 15) & 1) canvas_put(&canvas, from.x, from.y, colour, ink);
        bool turns = error >= 0;
        from.x += turns ? slanting.x : straight.x;
        from.y += turns ? slanting.y : straight.y;
        error += 2 * (turns ? minor - major : minor);
    }
}

static uint16_t reversed(uint16_t bits) {
    uint16_t result = 0;
    for (int i = 0; i < 16; i++) result |= (uint16_t)((bits >> i & 1) << (15 - i));
    return result;
}

// The EGA's driver starts at the top, and the CGA's at the left and with the pattern's highest bit.
static void paint_thin_line(const Easel *easel, Point from, Point to, uint16_t bits) {
    if (!(box_holds(easel->clip, from) && box_holds(easel->clip, to)) && !clip_line(easel->clip, &from, &to)) return;
    bool goes_back = easel_is_cga(easel) ? to.x <= from.x : to.y < from.y;
    Point first = goes_back ? to : from, last = goes_back ? from : to;
    const Canvas *canvas = &easel->canvas;
    uint8_t colour = easel_colour(easel, (uint8_t)easel->settings->colour);
    Ink ink = easel->settings->write_mode & 1 ? INK_XOR : INK_COPY;
    bool is_plain = bits == SOLID_LINE && ink == INK_COPY;
    if (is_plain && from.y == to.y)
        canvas_span(canvas, (int)least(from.x, to.x), (int)most(from.x, to.x), from.y, SOLID_ROW, colour, 0);
    else if (is_plain && canvas->layout == LAYOUT_PLANES)
        walk(*canvas, first, last, SOLID_LINE, colour, INK_COPY);
    else
        walk(*canvas, first, last, easel_is_cga(easel) ? reversed(bits) : bits, colour, ink);
}

// A thick line is three thin ones.
void paint_line(const Easel *easel, Point from, Point to, LineStyle style) {
    paint_thin_line(easel, from, to, style.bits);
    if (!style.is_thick) return;
    bool is_steep = abs((int16_t)(to.y - from.y)) > abs((int16_t)(to.x - from.x));
    for (int side = -1; side <= 1; side += 2) {
        int x = is_steep ? side : 0, y = is_steep ? 0 : side;
        paint_thin_line(easel, point_at(from.x + x, from.y + y), point_at(to.x + x, to.y + y), style.bits);
    }
}
