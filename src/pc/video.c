// The text screen. Its state is where programs expect it: in video memory, the BIOS data area and the CRT controller.
// In a graphics mode the cells are kept aside, for the terminal and for screenshots, and are drawn as well.
#include "pc/canvas.h"
#include "pc/state.h"

enum { PAGE_COUNT = 8 };

Area video_whole(const Pc *pc) {
    return (Area){0, 0, clamp(load_u16(pc->bios + BIOS_COLUMNS), 1, MOST_COLUMNS) - 1,
                  clamp(pc->bios[BIOS_LAST_ROW], 0, MOST_ROWS - 1)};
}

uint8_t *video_memory(const Pc *pc) {
    if (vga_is_graphic(&pc->video)) return pc->video.memory->lettering;
    return machine_segment(pc->machine, pc->bios[BIOS_MODE] == MONOCHROME_MODE ? MONOCHROME_SEGMENT : TEXT_SEGMENT);
}

static int cell_offset(const Pc *pc, int page, Place place) {
    int start = vga_is_graphic(&pc->video) ? 0 : page % PAGE_COUNT * load_u16(pc->bios + BIOS_PAGE_SIZE);
    return (start + 2 * (place.y * (video_whole(pc).right + 1) + place.x)) & (VIDEO_SIZE - 2);
}

uint8_t *video_cell(const Pc *pc, int page, Place place) {
    return video_memory(pc) + cell_offset(pc, page, place);
}

Place video_cursor(const Pc *pc, int page) {
    int slot = BIOS_CURSORS + page % PAGE_COUNT * 2;
    return (Place){pc->bios[slot], pc->bios[slot + 1]};
}

void video_set_cursor(Pc *pc, int page, Place place) {
    int slot = BIOS_CURSORS + page % PAGE_COUNT * 2;
    store_u16(pc->bios + slot, place.y << 8 | (place.x & 0xFF));
    if (page == pc->bios[BIOS_PAGE]) vga_set_pair(&pc->video, CRTC_CURSOR, cell_offset(pc, page, place) / 2);
}

// Shapes that were meant for the CGA's eight lines are stretched, as the BIOS does.
void video_set_cursor_shape(Pc *pc, uint16_t shape) {
    store_u16(pc->bios + BIOS_CURSOR_SHAPE, shape);
    bool is_stretched = !(shape & 0xF8F8) && pc->bios[BIOS_CHARACTER_HEIGHT] > 8;
    bool is_underline = shape == 0x0607 && pc->bios[BIOS_CHARACTER_HEIGHT] == 16;
    vga_set_pair(&pc->video, CRTC_CURSOR_TOP, is_underline ? 0x0D0E : is_stretched ? shape * 2 : shape);
}

void video_set_page(Pc *pc, int page) {
    pc->bios[BIOS_PAGE] = (uint8_t)(page %= PAGE_COUNT);
    bool is_graphic = vga_is_graphic(&pc->video);
    int start = is_graphic ? (int)canvas_of(pc, page).start : cell_offset(pc, page, (Place){0});
    store_u16(pc->bios + BIOS_PAGE_START, start);
    vga_set_pair(&pc->video, CRTC_START, is_graphic ? start : start / 2);
    pc->video.banked_start = (uint32_t)start;
    video_set_cursor(pc, page, video_cursor(pc, page));
}

void video_set_height(Pc *pc, int character_height) {
    uint8_t *last_scan = &pc->video.crtc.values[CRTC_LAST_SCAN];
    *last_scan = (uint8_t)((*last_scan & ~31) | (character_height - 1));
    pc->bios[BIOS_CHARACTER_HEIGHT] = (uint8_t)character_height;
    pc->bios[BIOS_LAST_ROW] = (uint8_t)(vga_lines(&pc->video) / clamp(character_height, 7, 32) - 1);
    Area whole = video_whole(pc);
    store_u16(pc->bios + BIOS_PAGE_SIZE, ((whole.right + 1) * (whole.bottom + 1) * 2 + 0xFF) & ~0xFF);
    video_set_cursor_shape(pc, 0x0607);
}

void video_scroll(Pc *pc, Pen pen, int up) {
    Area area = pen.window;
    int width = 2 * (area.right - area.left + 1), height = area.bottom - area.top + 1;
    int kept = up ? height - abs(up) : 0;
    if (vga_is_graphic(&pc->video)) lettering_scroll(pc, pen, up);
    uint8_t *memory = video_memory(pc);
    for (int i = 0; i < height && width > 0; i++) {
        int y = up < 0 ? area.bottom - i : area.top + i, to = cell_offset(pc, pen.page, (Place){area.left, y});
        int size = (int)least(width, VIDEO_SIZE - to);
        if (i < kept)
            memmove(memory + to, video_cell(pc, pen.page, (Place){area.left, y + up}), (size_t)size);
        else
            for (int at = 0; at < size; at += 2) store_u16(memory + to + at, pen.attribute << 8 | ' ');
    }
}

Pen video_teletype_pen(const Pc *pc) {
    return (Pen){video_whole(pc), KEEP_ATTRIBUTE, pc->bios[BIOS_PAGE]};
}

static void feed_line(Pc *pc, Pen pen, Place *at) {
    if (at->y < pen.window.bottom) {
        at->y++;
        return;
    }
    if (pen.attribute == KEEP_ATTRIBUTE)
        pen.attribute = vga_is_graphic(&pc->video) ? 0 : video_cell(pc, pen.page, *at)[1];
    video_scroll(pc, pen, 1);
}

static void show_code(Pc *pc, Pen pen, Place at, uint8_t code) {
    uint8_t colour = pen.attribute == KEEP_ATTRIBUTE ? pc->video.teletype_colour : (uint8_t)pen.attribute;
    lettering_draw(pc, pen.page, at, code, colour);
}

// Draws as many of the codes as the line has room for, and returns how many that is.
static size_t draw(Pc *pc, Pen pen, Place *at, const uint8_t *codes, size_t count) {
    int offset = cell_offset(pc, pen.page, *at);
    count = (size_t)least((int64_t)count, clamp(pen.window.right - at->x + 1, 1, (VIDEO_SIZE - offset) / 2));
    uint8_t *cells = video_memory(pc) + offset;
    if (pen.attribute == KEEP_ATTRIBUTE)
        for (size_t i = 0; i < count; i++) cells[2 * i] = codes[i];
    else
        for (size_t i = 0; i < count; i++) store_u16(cells + 2 * i, pen.attribute << 8 | codes[i]);
    for (size_t i = 0; vga_is_graphic(&pc->video) && i < count; i++)
        show_code(pc, pen, (Place){at->x + (int)i, at->y}, codes[i]);
    at->x += (int)count;
    if (at->x > pen.window.right) {
        at->x = pen.window.left;
        feed_line(pc, pen, at);
    }
    return count;
}

// A byte that may start UTF-8 is drawn at once as itself. If the rest follows, the character takes over its cell.
static bool continue_character(Pc *pc, Pen pen, Place *at, uint8_t byte) {
    Fragment *drawn = &pc->glyphs.drawn;
    uint32_t character;
    drawn->bytes[drawn->length++] = byte;
    int outcome = glyphs_decode(pc, drawn, &character);
    if (outcome == UTF8_INCOMPLETE) return true;
    for (int i = 1; outcome == UTF8_INVALID && i < drawn->length - 1; i++) draw(pc, pen, at, drawn->bytes + i, 1);
    drawn->length = 0;
    if (outcome == UTF8_INVALID) return false;
    Place before = at->x > pen.window.left ? (Place){at->x - 1, at->y} : (Place){pen.window.right, at->y - 1};
    if (before.y < pen.window.top) return true;
    uint8_t code = *video_cell(pc, pen.page, before) = glyphs_code(pc, character);
    if (vga_is_graphic(&pc->video)) show_code(pc, pen, before, code);
    return true;
}

static bool obey_control(Pc *pc, Pen pen, Place *at, uint8_t byte) {
    if (byte == '\r') at->x = pen.window.left;
    if (byte == '\n') feed_line(pc, pen, at);
    if (byte == '\b' && at->x != pen.window.left && at->x > 0) at->x--;
    if (byte == '\a' && pc->console.painter) painter_ring(pc->console.painter);
    return byte == '\r' || byte == '\n' || byte == '\b' || byte == '\a';
}

void video_write(Pc *pc, Pen pen, const uint8_t *bytes, size_t size) {
    Glyphs *glyphs = &pc->glyphs;
    Place at = video_cursor(pc, pen.page);
    if (at.x != glyphs->drawn_until.x || at.y != glyphs->drawn_until.y) glyphs->drawn.length = 0;
    uint8_t last_plain = glyphs_are_bytes(pc) ? 0xFF : 0x7F;
    for (const uint8_t *end = bytes + size; bytes < end;) {
        if ((glyphs->drawn.length && continue_character(pc, pen, &at, *bytes)) || obey_control(pc, pen, &at, *bytes)) {
            bytes++;
        } else if (*bytes > last_plain) {
            glyphs->drawn = (Fragment){{*bytes}, 1};
            uint8_t code = glyphs->loans && *bytes < 0xC2 ? glyphs_code(pc, glyphs->page.characters[*bytes]) : *bytes;
            bytes += draw(pc, pen, &at, &code, 1);
        } else {
            const uint8_t *run = bytes + 1;
            while (run != end && *run > '\r' && *run <= last_plain) run++;
            while (bytes < run) bytes += draw(pc, pen, &at, bytes, (size_t)(run - bytes));
        }
    }
    video_set_cursor(pc, pen.page, glyphs->drawn_until = at);
}
