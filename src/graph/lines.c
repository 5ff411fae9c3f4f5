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

// Bresenham's pixels. The one that is `i` steps along the longer side has made steps_aside(i) along the shorter.
typedef struct {
    Point start, along, aside;
    int length;
    uint64_t slope; // in 32 binary places, rounded up, which is exact for any line on a screen
} Course;

static Course course_between(Point from, Point to) {
    int across = abs(to.x - from.x), down = abs(to.y - from.y), length = (int)most(across, down);
    Point sideways = {to.x < from.x ? -1 : 1, 0}, upright = {0, to.y < from.y ? -1 : 1};
    uint64_t slope = length ? ((uint64_t)least(across, down) << 32) / (uint64_t)length + 1 : 0;
    return down > across ? (Course){from, upright, sideways, length, slope}
                         : (Course){from, sideways, upright, length, slope};
}

static inline int steps_aside(const Course *course, int i) {
    return (int)(((uint64_t)i * course->slope + (1U << 31)) >> 32);
}

static void walk(Canvas canvas, Course course, uint16_t bits, uint8_t colour, Ink ink) {
    for (int i = 0; i <= course.length; i++) {
        int aside = steps_aside(&course, i);
        if (bits >> (i & 15) & 1)
            canvas_put(&canvas, course.start.x + i * course.along.x + aside * course.aside.x,
                       course.start.y + i * course.along.y + aside * course.aside.y, colour, ink);
    }
}

// The commonest kind of line. Pixels are numbered through the whole canvas, and the two halves are drawn together,
// so that a store need not wait for the last one to the same quad.
static void walk_solid_on_planes(const Canvas *canvas, Course course, uint8_t colour) {
    int width = (int)canvas->pitch * 8, start = course.start.y * width + course.start.x, half = course.length / 2;
    int along = course.along.y * width + course.along.x, aside = course.aside.y * width + course.aside.x;
    Quad *quads = canvas_quad(canvas, 0, 0), paint = quad_of_colour(colour);
    for (int i = 0; i <= course.length - half; i++)
#pragma GCC unroll 2
        for (int part = 0; part < 2; part++) {
            int step = i + part * half;
            uint32_t pixel = (uint32_t)(start + step * along + steps_aside(&course, step) * aside);
            quads[pixel / 8] ^= (quads[pixel / 8] ^ paint) & quad_of_byte(0x80) >> pixel % 8;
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
    Course course = goes_back ? course_between(to, from) : course_between(from, to);
    const Canvas *canvas = &easel->canvas;
    uint8_t colour = easel_colour(easel, (uint8_t)easel->settings->colour);
    Ink ink = easel->settings->write_mode & 1 ? INK_XOR : INK_COPY;
    bool is_plain = bits == SOLID_LINE && ink == INK_COPY;
    if (is_plain && from.y == to.y)
        canvas_span(canvas, (int)least(from.x, to.x), (int)most(from.x, to.x), from.y, SOLID_ROW, colour, 0);
    else if (is_plain && canvas->layout == LAYOUT_PLANES)
        walk_solid_on_planes(canvas, course, colour);
    else
        walk(*canvas, course, easel_is_cga(easel) ? reversed(bits) : bits, colour, ink);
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
