// Measuring, placing and drawing a line of text. Vertical text reads upwards.
#include "graph/fonts.h"

enum { CENTRED = 1, TO_THE_RIGHT = 2, AT_THE_TOP = 2, UPWARDS = 1 };

static int scaled(int value, int multiplier, int divisor) {
    return divisor ? (int16_t)((int16_t)value * multiplier / divisor) : value;
}

static int across(const GraphSettings *settings, int units) {
    return scaled(units, settings->x_multiplier, settings->x_divisor);
}

static int up(const GraphSettings *settings, int units) {
    return scaled(units, settings->y_multiplier, settings->y_divisor);
}

static int cell_size(const GraphSettings *settings) {
    return (uint8_t)(CELL_SIZE * settings->magnification);
}

int text_width(const GraphSettings *settings, const StrokeFont *font, const Lettering *text) {
    if (!font) return text->count * cell_size(settings);
    int units = 0;
    for (const Letter *letter = text->letters; letter < text->letters + text->count; letter++)
        units += font->file.room ? chr_width(font->file, letter->code) : typeface_width(font->typeface, *letter);
    return across(settings, units);
}

int text_height(const GraphSettings *settings, const StrokeFont *font) {
    if (!font) return cell_size(settings);
    return up(settings, font->file.room ? chr_height(font->file) : typeface_height(font->typeface));
}

// How far left of the given point a box of this width starts.
static int left_part(int justification, int width) {
    return justification == TO_THE_RIGHT ? width : justification == CENTRED ? width / 2 - 1 : 0;
}

// How far below the given point a box of this height ends.
static int lower_part(int justification, int height) {
    return justification == AT_THE_TOP ? height : justification == CENTRED ? height / 2 : 0;
}

// The base line is the edge of the box, so the tails of letters hang out of it.
void paint_stroke_text(const Easel *easel, Point at, const StrokeFont *font, const Lettering *text) {
    const GraphSettings *settings = easel->settings;
    int width = text_width(settings, font, text), height = text_height(settings, font);
    bool is_vertical = settings->direction != 0;
    Point pen = is_vertical ? point_at(at.x + height - left_part(settings->horizontal, height),
                                       at.y + lower_part(settings->vertical, width))
                            : point_at(at.x - left_part(settings->horizontal, width),
                                       at.y + lower_part(settings->vertical, height));
    PenStrokes strokes = {0};
    for (const Letter *letter = text->letters; letter < text->letters + text->count && letter->character; letter++) {
        strokes.count = 0;
        if (font->file.room)
            chr_strokes(font->file, letter->code, &strokes);
        else
            typeface_strokes(font->typeface, *letter, &strokes);
        Point origin = pen;
        ARRAY_EACH (stroke, strokes) {
            int x = across(settings, stroke->to.x), y = up(settings, stroke->to.y);
            Point to = is_vertical ? point_at(origin.x - y, origin.y - x) : point_at(origin.x + x, origin.y - y);
            if (stroke->draws) paint_line(easel, to, pen, (LineStyle){SOLID_LINE, false});
            pen = to;
        }
    }
    ARRAY_FREE(strokes);
}

// A letter that is not wholly inside the clipping box is left out.
static void paint_cell(const Easel *easel, Point corner, const uint8_t *shape) {
    const GraphSettings *settings = easel->settings;
    int size = cell_size(settings), dot = size / CELL_SIZE;
    if (!box_holds(easel->clip, corner) || !box_holds(easel->clip, (Point){corner.x + size - 1, corner.y + size - 1}))
        return;
    uint8_t colour = easel_colour(easel, (uint8_t)settings->colour);
    for (int row = 0; row < CELL_SIZE; row++)
        for (int column = 0; column < CELL_SIZE; column++) {
            if (!(shape[row] << column & 0x80)) continue;
            int x = corner.x + dot * (settings->direction ? row : column);
            int y = corner.y + dot * (settings->direction ? CELL_SIZE - 1 - column : row);
            if (dot == 1)
                canvas_put(&easel->canvas, x, y, colour, INK_COPY);
            else
                for (int i = 0; i < dot; i++) canvas_span(&easel->canvas, x, x + dot - 1, y + i, SOLID_ROW, colour, 0);
        }
}

void paint_bitmap_text(const Easel *easel, Point at, const uint8_t *shapes, const Lettering *text) {
    const GraphSettings *settings = easel->settings;
    int size = cell_size(settings), length = text->count * size;
    bool is_vertical = settings->direction == UPWARDS;
    int width = is_vertical ? size : length, height = is_vertical ? length : size;
    int horizontal = is_vertical && settings->horizontal != CENTRED ? TO_THE_RIGHT : settings->horizontal;
    Point corner =
        point_at(at.x - left_part(horizontal, width), at.y + lower_part(settings->vertical, height) - height);
    if (corner.x < 0 || size == 0) return;
    for (int place = 0; place < text->count; place++) {
        int index = is_vertical ? text->count - 1 - place : place, offset = place * size;
        if (!text->letters[index].character) return;
        paint_cell(easel, is_vertical ? (Point){corner.x, corner.y + offset} : (Point){corner.x + offset, corner.y},
                   shapes + CELL_SIZE * index);
    }
}
