// The built-ins of unit Graph. The first argument of each is the unit's settings, and points are relative to the
// viewport. The unit takes the address of its settings, so no engine caches them.
#include "graph/fonts.h"
#include "host/font.h"
#include "pc/state.h"
#include "system/state.h"

static inline void set_up(Easel *easel, Machine *machine) {
    easel->settings = (GraphSettings *)machine_at(machine, far_argument(machine, 0));
    canvas_prepare(&easel->canvas, machine->pc, easel->settings->page);
    easel_prepare(easel);
}

static Easel easel_of(Machine *machine) {
    Easel easel;
    set_up(&easel, machine);
    return easel;
}

// The argument at `index`, and the next.
static Point point_argument(const Machine *machine, const Easel *easel, int index) {
    return easel_point(easel, integer_argument(machine, index), integer_argument(machine, index + 1));
}

static Point radii_argument(const Machine *machine, int index) {
    return point_at(integer_argument(machine, index), integer_argument(machine, index + 1));
}

static uint16_t word_argument(const Machine *machine, int index) {
    return (uint16_t)integer_argument(machine, index);
}

Step builtin_graph_put_pixel(Machine *machine) {
    Easel easel;
    set_up(&easel, machine);
    paint_pixel(&easel, point_argument(machine, &easel, 1), (uint8_t)integer_argument(machine, 3));
    return STEP_DONE;
}

Step builtin_graph_get_pixel(Machine *machine) {
    Easel easel;
    set_up(&easel, machine);
    return done_with(machine, image_pixel(&easel, point_argument(machine, &easel, 1)));
}

Step builtin_graph_line(Machine *machine) {
    Easel easel = easel_of(machine);
    paint_line(&easel, point_argument(machine, &easel, 1), point_argument(machine, &easel, 3),
               easel_line_style(&easel));
    return STEP_DONE;
}

Step builtin_graph_bar(Machine *machine) {
    Easel easel = easel_of(machine);
    paint_bar(&easel, box_between(point_argument(machine, &easel, 1), point_argument(machine, &easel, 3)));
    return STEP_DONE;
}

Step builtin_graph_arc(Machine *machine) {
    Easel easel = easel_of(machine);
    paint_arc(&easel, word_argument(machine, 1), word_argument(machine, 2), radii_argument(machine, 3));
    return STEP_DONE;
}

Step builtin_graph_ellipse(Machine *machine) {
    Easel easel = easel_of(machine);
    paint_ellipse(&easel, radii_argument(machine, 1));
    return STEP_DONE;
}

Step builtin_graph_sector(Machine *machine) {
    Easel easel = easel_of(machine);
    paint_sector(&easel, word_argument(machine, 1), word_argument(machine, 2), radii_argument(machine, 3));
    return STEP_DONE;
}

Step builtin_graph_polygon(Machine *machine) {
    Easel easel = easel_of(machine);
    uint32_t count = (uint32_t)least(word_argument(machine, 1), SEGMENT_SIZE / 4);
    Far points = far_argument(machine, 2);
    if (!machine_owns(machine, points, 4 * count)) return STEP_DECLINED;
    Polygon polygon = {0};
    for (uint32_t i = 0; i < count; i++) {
        int16_t point[2];
        machine_read(machine, far_add(points, 4 * i), point, sizeof point);
        polygon_add(&polygon, easel_point(&easel, point[0], point[1]));
    }
    bool is_filled = integer_argument(machine, 3);
    if (is_filled) {
        polygon_close(&polygon);
        paint_inside(&easel, &polygon);
    }
    if (!is_filled || (uint8_t)easel.settings->colour) paint_outline(&easel, &polygon, easel_line_style(&easel));
    ARRAY_FREE(polygon.vertices);
    return STEP_DONE;
}

Step builtin_graph_flood(Machine *machine) {
    Easel easel = easel_of(machine);
    paint_flood(&easel, point_argument(machine, &easel, 1), (uint8_t)integer_argument(machine, 3));
    return STEP_DONE;
}

// An image may lie over the settings, and the size of its rows must not change on the way.
static Easel easel_for_image(Machine *machine, GraphSettings *copy) {
    Easel easel = easel_of(machine);
    *copy = *easel.settings;
    easel.settings = copy;
    return easel;
}

// Drops the rows that a segment has no room for, and returns the size of the image.
static uint32_t fit_image(const Easel *easel, Box *box) {
    uint32_t row = image_row_size(easel, box->right - box->left + 1);
    box->bottom = (int)least(box->bottom, box->top + (int)((SEGMENT_SIZE - IMAGE_HEADER_SIZE) / row) - 1);
    return IMAGE_HEADER_SIZE + row * (uint32_t)(box->bottom - box->top + 1);
}

Step builtin_graph_get_image(Machine *machine) {
    GraphSettings settings;
    Easel easel = easel_for_image(machine, &settings);
    Far corners = far_argument(machine, 1), target = far_argument(machine, 2);
    int16_t numbers[4];
    machine_read(machine, corners, numbers, sizeof numbers);
    Box box = box_between(easel_point(&easel, numbers[0], numbers[1]), easel_point(&easel, numbers[2], numbers[3]));
    if (box.left < 0 || box.top < 0) return STEP_DONE;
    int last_row = box.bottom - box.top;
    uint32_t size = fit_image(&easel, &box);
    if (!machine_owns(machine, target, size)) return STEP_DECLINED;
    Span span = machine_span(machine, target);
    uint8_t *spare = span.room < size ? alloc_zeroed(size) : NULL, *image = spare ? spare : span.at;
    store_u16(image, box.right - box.left);
    store_u16(image + 2, last_row);
    image_get(&easel, box, image + IMAGE_HEADER_SIZE);
    if (spare) machine_write(machine, target, spare, size);
    free(spare);
    return STEP_DONE;
}

// An image ignores the viewport's edges. It is cut off at the screen's bottom, and not drawn if it crosses another
// edge.
Step builtin_graph_put_image(Machine *machine) {
    GraphSettings settings;
    Easel easel = easel_for_image(machine, &settings);
    Far source = far_argument(machine, 3);
    if (!machine_owns(machine, source, IMAGE_HEADER_SIZE)) return STEP_DECLINED;
    uint16_t last[2];
    machine_read(machine, source, last, sizeof last);
    Point corner = point_argument(machine, &easel, 1);
    Box screen = easel_screen(&easel);
    Box box = {corner.x, corner.y, corner.x + last[0], (int)least(corner.y + last[1], screen.bottom)};
    if (!box_holds(screen, corner) || box.right > screen.right) return STEP_DONE;
    uint32_t size = fit_image(&easel, &box);
    if (!machine_owns(machine, source, size)) return STEP_DECLINED;
    Span span = machine_span(machine, source);
    uint8_t *spare = span.room < size ? alloc_zeroed(size) : NULL;
    if (spare) machine_read(machine, source, spare, size);
    uint16_t operation = word_argument(machine, 4);
    image_put(&easel, box, (spare ? spare : span.at) + IMAGE_HEADER_SIZE,
              operation <= INK_NOT ? (Ink)operation : INK_COPY);
    free(spare);
    return STEP_DONE;
}

// Returns NULL for the bitmap font.
static const StrokeFont *stroke_font(const Machine *machine, const GraphSettings *settings, StrokeFont *font) {
    Far file = settings->font_file;
    *font = (StrokeFont){{machine_at(machine, file), file ? SEGMENT_SIZE - far_offset(file) : 0},
                         clamp(settings->typeface, 1, TYPEFACE_COUNT) - 1};
    return settings->font ? font : NULL;
}

// In a source that is not DOS's, several bytes may be one letter. Returns false if the built-in must decline.
static bool text_argument(Machine *machine, int index, Lettering *text) {
    uint8_t spare[STRING_SIZE];
    const uint8_t *string = string_argument(machine, index, spare);
    if (!string) return false;
    Pc *pc = machine->pc;
    bool has_standard_page = pc_code_page(machine) == DEFAULT_CODE_PAGE;
    text->count = 0;
    for (int at = 1; at <= string[0];) {
        Letter letter = {string[at], string[at], true};
        int length = UTF8_INVALID;
        if (letter.code >= 0x80) {
            const CodePage *page = &glyphs_loaded(pc)->page;
            Fragment fragment = {0};
            do {
                fragment.bytes[fragment.length] = string[at + fragment.length];
                fragment.length++;
                length = glyphs_decode(pc, &fragment, &letter.character);
            } while (length == UTF8_INCOMPLETE && at + fragment.length <= string[0]);
            if (length > 0)
                letter.code = codepage_find(page, letter.character);
            else
                letter.character = page->characters[letter.code];
            letter.is_standard = has_standard_page && letter.code != NOT_IN_PAGE;
        }
        text->letters[text->count++] = letter;
        at += (int)most(length, 1);
    }
    return true;
}

// Whether the fonts in memory lack this letter, or have lent its place to another.
static bool lacks_shape(const Pc *pc, Letter letter) {
    return letter.code == NOT_IN_PAGE ||
           (letter.code >= 0x80 && pc->glyphs.shown.characters[letter.code] != letter.character);
}

// The upper half of the bitmap font is where its vector says, which is how programs bring their own letters.
static void gather_shapes(Machine *machine, const Lettering *text, uint8_t shapes[][CELL_SIZE]) {
    Far rom = fonts_in_rom(machine->pc, CELL_SIZE), upper = pc_vector(machine, VECTOR_UPPER_FONT);
    uint32_t characters[COUNT_OF(text->letters)];
    bool lacks_any = false;
    for (int i = 0; i < text->count; i++) {
        characters[i] = text->letters[i].character;
        lacks_any |= lacks_shape(machine->pc, text->letters[i]);
    }
    if (lacks_any) font_draw(characters, (size_t)text->count, CELL_SIZE, shapes[0]); // each call unpacks the fonts
    for (int i = 0; i < text->count; i++) {
        if (lacks_shape(machine->pc, text->letters[i])) continue;
        uint32_t code = (uint32_t)text->letters[i].code;
        memcpy(shapes[i], machine_at(machine, far_add(code < 0x80 ? rom : upper, code % 0x80 * CELL_SIZE)), CELL_SIZE);
    }
}

Step builtin_graph_text(Machine *machine) {
    Easel easel = easel_of(machine);
    Lettering text;
    StrokeFont font;
    if (!text_argument(machine, 3, &text)) return STEP_DECLINED;
    if (stroke_font(machine, easel.settings, &font)) {
        paint_stroke_text(&easel, point_argument(machine, &easel, 1), &font, &text);
    } else {
        uint8_t shapes[COUNT_OF(text.letters)][CELL_SIZE];
        gather_shapes(machine, &text, shapes);
        paint_bitmap_text(&easel, point_argument(machine, &easel, 1), shapes[0], &text);
    }
    return STEP_DONE;
}

Step builtin_graph_text_width(Machine *machine) {
    const GraphSettings *settings = easel_of(machine).settings;
    Lettering text;
    StrokeFont font;
    if (!text_argument(machine, 1, &text)) return STEP_DECLINED;
    return done_with(machine, (uint16_t)text_width(settings, stroke_font(machine, settings, &font), &text));
}

Step builtin_graph_text_height(Machine *machine) {
    const GraphSettings *settings = easel_of(machine).settings;
    StrokeFont font;
    return done_with(machine, (uint16_t)text_height(settings, stroke_font(machine, settings, &font)));
}
