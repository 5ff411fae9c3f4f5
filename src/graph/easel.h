// Drawing as Borland's Graphics Interface does it, pixel for pixel (the cases in tests/cases/graph).
//
// Nothing here keeps any state: the settings are a variable of unit Graph, and the pixels are in the video memory.
// Points are relative to the screen, and are 16-bit numbers.
#ifndef MPA_GRAPH_EASEL_H
#define MPA_GRAPH_EASEL_H

#include "base/alloc.h"
#include "base/bounds.h"
#include "pc/canvas.h"

enum { THICK_WIDTH = 3, SOLID_LINE = 0xFFFF, SOLID_ROW = 0xFF, EMPTY_FILL = 0, SOLID_FILL = 1, USER_LINE = 4 };

// The type Settings of units/graph.pas.
typedef struct __attribute__((packed, may_alias)) {
    int16_t max_x, max_y;
    uint16_t max_colour, page;
    int16_t left, top, right, bottom; // the viewport
    uint8_t clips, write_mode;
    uint16_t colour, fill_style, fill_colour;
    uint8_t fill_rows[8];
    uint16_t line_style, user_line_bits, thickness, line_bits;
    int16_t arc_x, arc_y, arc_start_x, arc_start_y, arc_end_x, arc_end_y; // relative to the viewport
    uint16_t font, direction, size, horizontal, vertical;
    uint16_t magnification; // of the bitmap font
    int16_t x_multiplier, x_divisor, y_multiplier, y_divisor;
    uint16_t typeface; // a built-in stroke font, from 1; used if there is no font_file
    Far font_file;
} GraphSettings;

typedef struct {
    int x, y;
} Point;

typedef struct {
    int left, top, right, bottom; // inclusive
} Box;

typedef struct {
    uint16_t bits; // the first pixel is bit 0
    bool is_thick;
} LineStyle;

typedef struct {
    Canvas canvas;
    Box clip; // within the canvas
    GraphSettings *settings;
} Easel;

static inline Point point_at(int x, int y) {
    return (Point){(int16_t)x, (int16_t)y};
}

static inline bool point_is(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool box_holds(Box box, Point point) {
    return point.x >= box.left && point.x <= box.right && point.y >= box.top && point.y <= box.bottom;
}

static inline Box box_between(Point a, Point b) {
    return (Box){(int)least(a.x, b.x), (int)least(a.y, b.y), (int)most(a.x, b.x), (int)most(a.y, b.y)};
}

// The program may have changed the video mode, or overwritten the settings, so only the canvas is trusted.
static inline Box easel_screen(const Easel *easel) {
    return (Box){0, 0, (int)least(easel->settings->max_x, easel->canvas.width - 1),
                 (int)least(easel->settings->max_y, easel->canvas.height - 1)};
}

// The EGA's driver keeps its own size if the program sets a smaller mode, and scrolls that over the picture.
static inline void easel_prepare(Easel *easel) {
    const GraphSettings *view = easel->settings;
    Canvas *canvas = &easel->canvas;
    if (UNLIKELY(canvas->width == 320) && canvas->layout == LAYOUT_PLANES && view->max_x == 639)
        *canvas = (Canvas){LAYOUT_PLANES, 640, 480, canvas->colours, .pitch = 640 / 8, .memory = canvas->memory};
    Box screen = easel_screen(easel);
    easel->clip = !view->clips ? screen
                               : (Box){(int)most(view->left, 0), (int)most(view->top, 0),
                                       (int)least(view->right, screen.right), (int)least(view->bottom, screen.bottom)};
}

// A point that is relative to the viewport.
static inline Point easel_point(const Easel *easel, int x, int y) {
    return point_at(easel->settings->left + x, easel->settings->top + y);
}

// The drivers of the CGA and its kin, which have four colours or two, differ from the EGA's in several small ways.
static inline bool easel_is_cga(const Easel *easel) {
    return easel->settings->max_colour < 15;
}

// With four colours the halves of each row change places.
static inline uint8_t easel_fill_row(const Easel *easel, int y) {
    uint8_t row = easel->settings->fill_rows[y & 7];
    return easel->settings->max_colour == 3 ? (uint8_t)(row << 4 | row >> 4) : row;
}

// For lines, fills and text, the CGA's driver takes a colour that it lacks as its highest; the others drop the high
// bits.
static inline uint8_t easel_colour(const Easel *easel, uint8_t colour) {
    int highest = easel->settings->max_colour & (easel->canvas.colours - 1);
    return (uint8_t)(easel_is_cga(easel) ? least(colour, highest) : colour & highest);
}

// With two colours, a pattern is always lit.
static inline uint8_t easel_fill_colour(const Easel *easel) {
    const GraphSettings *settings = easel->settings;
    return easel_colour(
        easel, settings->max_colour == 1 && settings->fill_style > SOLID_FILL ? 1 : (uint8_t)settings->fill_colour);
}

static inline LineStyle easel_line_style(const Easel *easel) {
    return (LineStyle){easel->settings->line_bits, easel->settings->thickness == THICK_WIDTH};
}

static inline void paint_pixel(const Easel *easel, Point point, uint8_t colour) {
    colour &= easel->settings->max_colour;
    if (box_holds(easel->clip, point)) canvas_put(&easel->canvas, point.x, point.y, colour, INK_COPY);
}

// lines.c
void paint_line(const Easel *easel, Point from, Point to, LineStyle style);

// polygons.c. A point that repeats the first of its figure closes that figure, and the next point starts another.
typedef struct {
    Point point;
    bool starts_figure;
} Vertex;

typedef struct {
    ARRAY(Vertex) vertices;
    uint32_t figure; // where the open figure starts; the count of vertices if none is open
} Polygon;

void polygon_add(Polygon *polygon, Point point);
void polygon_close(Polygon *polygon); // adds the very first point
void paint_outline(const Easel *easel, const Polygon *polygon, LineStyle style);
void paint_inside(const Easel *easel, const Polygon *polygon);
void paint_bar(const Easel *easel, Box box);

// ellipses.c. The centre is that of the settings' arc, whose ends these set. Angles are in degrees.
void paint_arc(const Easel *easel, uint16_t start, uint16_t end, Point radii);
void paint_ellipse(const Easel *easel, Point radii);
void paint_sector(const Easel *easel, uint16_t start, uint16_t end, Point radii);

// flood.c
void paint_flood(const Easel *easel, Point seed, uint8_t border);

// images.c. An image is its width and height, each less one, and then these rows.
enum { IMAGE_HEADER_SIZE = 4 };
uint32_t image_row_size(const Easel *easel, int width);
void image_get(const Easel *easel, Box box, uint8_t *rows);                // the box's corner is not negative
void image_put(const Easel *easel, Box box, const uint8_t *rows, Ink ink); // the box is on the screen
uint8_t image_pixel(const Easel *easel, Point point);

#endif
