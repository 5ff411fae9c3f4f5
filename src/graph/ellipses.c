// Arcs, ellipses and sectors. A thin curve is traced pixel by pixel, and a thick one joins a point for each degree.
// Offsets from the centre have y upwards.
#include <math.h>

#include "graph/easel.h"

enum {
    RIGHT_ANGLE = 90,
    FULL_TURN = 360,
    NEARLY_A_TURN = 350,
    NO_ANGLE = 0xFFFF,
    LONGEST_THICK_ARC = 679, // points; TP7's buffer has no room for more, and it draws nothing
    PRECISION = 100,
    LARGEST_RADIUS = 6553 // whose square, times PRECISION, fits in Borland's 32 bits
};

// In 32768ths, rounded towards zero. The small addend keeps the sine of 30 degrees a half.
static int sine(int degrees) {
    int angle = abs(degrees) % FULL_TURN, size = (int)(32768 * sin(angle % 180 * (M_PI / 180)) + 1e-6);
    return (degrees < 0) == (angle < 180) ? -size : size;
}

static Point offset_at(int angle, Point radii) {
    return point_at((uint16_t)radii.x * sine((int16_t)(angle + RIGHT_ANGLE)) >> 15,
                    (uint16_t)radii.y * sine((int16_t)angle) >> 15);
}

static Point from_centre(const Easel *easel, Point offset) {
    return easel_point(easel, easel->settings->arc_x + offset.x, easel->settings->arc_y - offset.y);
}

static void note_ends(const Easel *easel, Point start, Point end) {
    GraphSettings *settings = easel->settings;
    settings->arc_start_x = (int16_t)(settings->arc_x + start.x);
    settings->arc_start_y = (int16_t)(settings->arc_y - start.y);
    settings->arc_end_x = (int16_t)(settings->arc_x + end.x);
    settings->arc_end_y = (int16_t)(settings->arc_y - end.y);
}

// Bresenham's method for one quarter, from the top to the side, with the coefficients rounded as Borland's are.
typedef struct {
    Point at;
    int64_t x_weight, y_weight, error; // the error is that of `at`
    bool is_steep;
} Tracer;

static Tracer tracer_start(Point radii) {
    int64_t x = most((uint16_t)radii.x, 1), y = most((uint16_t)radii.y, 1), larger = most(x, y);
    if (larger > LARGEST_RADIUS) return (Tracer){.at.y = -1};
    int64_t scale = larger * larger * PRECISION, y_weight = scale / (y * y);
    return (Tracer){{0, (int)y}, scale / (x * x), y_weight, y_weight * y * y - scale, false};
}

static inline void tracer_step(Tracer *tracer) {
    Point *at = &tracer->at;
    int64_t outwards = tracer->x_weight * (2 * at->x + 1), downwards = tracer->y_weight * (2 * at->y - 1);
    tracer->is_steep |= tracer->x_weight * at->x >= tracer->y_weight * at->y;
    bool goes_out = !tracer->is_steep || 2 * (tracer->error - downwards) + outwards <= 0;
    bool goes_down = tracer->is_steep || 2 * (tracer->error + outwards) - downwards >= 0;
    tracer->error += (goes_out ? outwards : 0) - (goes_down ? downwards : 0);
    at->x += goes_out;
    at->y -= goes_down;
}

// What stands for an offset's angle: it grows anticlockwise, but also depends on the distance from the centre.
static inline int bearing(Point offset) {
    enum { QUARTER = 2000 };
    if (offset.y >= 0) return offset.x >= 0 ? offset.y - offset.x : QUARTER - offset.x - offset.y;
    return offset.x < 0 ? 2 * QUARTER + offset.x - offset.y : 3 * QUARTER + offset.x + offset.y;
}

// A thin arc's pixels go to the polygon if there is one, or else to the screen.
static inline void emit(const Easel *easel, Polygon *polygon, Point offset, uint8_t colour) {
    if (polygon)
        polygon_add(polygon, from_centre(easel, offset));
    else
        paint_pixel(easel, from_centre(easel, offset), colour);
}

static void trace_arc(const Easel *easel, uint16_t start, uint16_t end, Point radii, Polygon *polygon) {
    if (start == end) return;
    uint8_t colour = (uint8_t)easel->settings->colour;
    Point first = offset_at(start, radii), last = offset_at(end, radii);
    note_ends(easel, first, last);
    uint16_t sweep = end - start;
    bool is_whole = point_is(first, last);
    if (sweep == 1 || (is_whole && sweep < NEARLY_A_TURN)) {
        emit(easel, polygon, last, colour);
        return;
    }
    // With four colours a curve takes its colour as a line does, and otherwise as a pixel does.
    if (easel->settings->max_colour == 3) colour = easel_colour(easel, colour);
    int from = bearing(first), to = bearing(last);
    for (Tracer tracer = tracer_start(radii); tracer.at.y >= 0; tracer_step(&tracer))
        for (int quarter = 0; quarter < 4; quarter++) {
            Point offset = {quarter & 1 ? -tracer.at.x : tracer.at.x, quarter & 2 ? tracer.at.y : -tracer.at.y};
            int here = bearing(offset);
            if (is_whole || (from <= to ? here >= from && here <= to : here >= from || here <= to))
                emit(easel, polygon, offset, colour);
        }
}

static void paint_thick_arc(const Easel *easel, uint16_t start, uint16_t end, Point radii) {
    note_ends(easel, offset_at(start, radii), offset_at(end, radii));
    int last = (int16_t)(end <= start ? end + FULL_TURN : end), angle = (int16_t)start;
    Polygon polygon = {0};
    do polygon_add(&polygon, from_centre(easel, offset_at(angle, radii)));
    while (++angle <= last);
    if (polygon.vertices.count <= LONGEST_THICK_ARC) paint_outline(easel, &polygon, (LineStyle){SOLID_LINE, true});
    ARRAY_FREE(polygon.vertices);
    // TP7 draws the arc solid, and then restores a user's line pattern wrongly.
    if (easel->settings->line_style == USER_LINE) easel->settings->line_bits = 0x8000;
}

void paint_arc(const Easel *easel, uint16_t start, uint16_t end, Point radii) {
    if (start == NO_ANGLE) return;
    if (easel_line_style(easel).is_thick)
        paint_thick_arc(easel, start, end, radii);
    else
        trace_arc(easel, start, end, radii, NULL);
}

void paint_ellipse(const Easel *easel, Point radii) {
    for (Tracer tracer = tracer_start(radii); tracer.at.y >= 0;) {
        Point at = tracer.at;
        tracer_step(&tracer);
        if (tracer.at.y == at.y) continue; // the next pair of rows covers this one
        for (int side = -1; side <= 1; side += 2)
            paint_bar(easel, box_between(from_centre(easel, (Point){-at.x, side * at.y}),
                                         from_centre(easel, (Point){at.x, side * at.y})));
    }
    paint_arc(easel, 0, FULL_TURN, radii);
}

static void paint_wedge(const Easel *easel, uint16_t start, uint16_t end, Point radii) {
    Polygon polygon = {0};
    trace_arc(easel, start, end, radii, &polygon);
    uint32_t curve = polygon.vertices.count;
    polygon_add(&polygon, from_centre(easel, (Point){0}));
    polygon_close(&polygon);
    paint_inside(easel, &polygon);
    polygon.vertices.count = curve;
    paint_outline(easel, &polygon, easel_line_style(easel));
    ARRAY_FREE(polygon.vertices);
}

// The angles are put in order, so a sector never passes through 0 degrees. Each quarter is a polygon of its own.
void paint_sector(const Easel *easel, uint16_t start, uint16_t end, Point radii) {
    int one = start % FULL_TURN, other = end > FULL_TURN ? end % FULL_TURN : end;
    int from = (int)least(one, other), to = (int)most(one, other);
    for (int angle = from, next; angle < to; angle = next) {
        next = (int)least(to, (angle / RIGHT_ANGLE + 1) * RIGHT_ANGLE);
        paint_wedge(easel, (uint16_t)angle, (uint16_t)next, radii);
    }
    Point centre = {0}, first = from < to ? offset_at(from, radii) : centre,
          last = from < to ? offset_at(to, radii) : centre;
    note_ends(easel, first, last);
    paint_line(easel, from_centre(easel, centre), from_centre(easel, first), easel_line_style(easel));
    paint_line(easel, from_centre(easel, centre), from_centre(easel, last), easel_line_style(easel));
}
