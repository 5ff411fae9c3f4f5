// The text screen. Its state is where programs expect it: in video memory, the BIOS data area and the CRT controller.
#include "pc/state.h"

enum { SCAN_LINES = 400, PAGE_COUNT = 8 };

Area video_whole(const Pc *pc) {
    return (Area){0, 0, clamp(load_u16(pc->bios + BIOS_COLUMNS), 1, MOST_COLUMNS) - 1,
                  clamp(pc->bios[BIOS_LAST_ROW], 0, MOST_ROWS - 1)};
}

uint8_t *video_memory(const Pc *pc) {
    return machine_segment(pc->machine, pc->bios[BIOS_MODE] == MONOCHROME_MODE ? 0xB000 : 0xB800);
}

static int cell_offset(const Pc *pc, int page, Place place) {
    int start = page % PAGE_COUNT * load_u16(pc->bios + BIOS_PAGE_SIZE);
    return (start + 2 * (place.y * (video_whole(pc).right + 1) + place.x)) & (VIDEO_SIZE - 2);
}

uint8_t *video_cell(const Pc *pc, int page, Place place) {
    return video_memory(pc) + cell_offset(pc, page, place);
}

static void set_crtc_pair(Pc *pc, int index, int value) {
    pc->video.crtc.values[index] = (uint8_t)(value >> 8);
    pc->video.crtc.values[index + 1] = (uint8_t)value;
}

Place video_cursor(const Pc *pc, int page) {
    int slot = BIOS_CURSORS + page % PAGE_COUNT * 2;
    return (Place){pc->bios[slot], pc->bios[slot + 1]};
}

void video_set_cursor(Pc *pc, int page, Place place) {
    int slot = BIOS_CURSORS + page % PAGE_COUNT * 2;
    store_u16(pc->bios + slot, place.y << 8 | (place.x & 0xFF));
    if (page == pc->bios[BIOS_PAGE]) set_crtc_pair(pc, CRTC_CURSOR, cell_offset(pc, page, place) / 2);
}

// Shapes that were meant for the CGA's eight lines are stretched, as the BIOS does.
void video_set_cursor_shape(Pc *pc, uint16_t shape) {
    store_u16(pc->bios + BIOS_CURSOR_SHAPE, shape);
    set_crtc_pair(pc, CRTC_CURSOR_TOP, shape & 0xF8F8 ? shape : shape * (pc->bios[BIOS_CHARACTER_HEIGHT] > 8 ? 2 : 1));
}

void video_set_page(Pc *pc, int page) {
    pc->bios[BIOS_PAGE] = (uint8_t)(page %= PAGE_COUNT);
    store_u16(pc->bios + BIOS_PAGE_START, cell_offset(pc, page, (Place){0}));
    set_crtc_pair(pc, CRTC_START, cell_offset(pc, page, (Place){0}) / 2);
    video_set_cursor(pc, page, video_cursor(pc, page));
}

void video_set_height(Pc *pc, int character_height) {
    int lines = pc->video.scan_lines ? pc->video.scan_lines : SCAN_LINES;
    pc->bios[BIOS_CHARACTER_HEIGHT] = (uint8_t)character_height;
    pc->bios[BIOS_LAST_ROW] = (uint8_t)(lines / clamp(character_height, 7, 32) - 1);
    Area whole = video_whole(pc);
    store_u16(pc->bios + BIOS_PAGE_SIZE, ((whole.right + 1) * (whole.bottom + 1) * 2 + 0xFF) & ~0xFF);
    video_set_cursor_shape(pc, 0x0607);
}

static void reset_palette(Video *video) {
    static const uint8_t usual[] = {0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63, 0x0C};
    memcpy(video->attributes.values, usual, sizeof usual);
    for (int i = 0; i < 64 * 3; i++) {
        int bits = i / 3 >> (2 - i % 3);
        video->palette[i] = (uint8_t)((bits & 1) * 42 + (bits >> 3 & 1) * 21);
    }
}

void video_set_mode(Pc *pc, uint8_t mode, bool clears) {
    pc->bios[BIOS_MODE] = mode;
    store_u16(pc->bios + BIOS_COLUMNS, mode < 2 ? 40 : 80);
    store_u16(pc->bios + BIOS_CRTC_PORT, mode == MONOCHROME_MODE ? 0x3B4 : 0x3D4);
    memset(pc->bios + BIOS_CURSORS, 0, PAGE_COUNT * sizeof(uint16_t));
    video_set_height(pc, (pc->video.scan_lines ? pc->video.scan_lines : SCAN_LINES) / 25);
    video_set_page(pc, 0);
    reset_palette(&pc->video);
    if (!clears) return;
    display_open(pc);
    uint8_t *memory = video_memory(pc);
    for (int at = 0; at < VIDEO_SIZE; at += 2) store_u16(memory + at, PLAIN << 8 | ' ');
}

void video_scroll(Pc *pc, Pen pen, int up) {
    Area area = pen.window;
    int width = 2 * (area.right - area.left + 1), height = area.bottom - area.top + 1;
    int kept = up ? height - abs(up) : 0;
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
    if (pen.attribute == KEEP_ATTRIBUTE) pen.attribute = video_cell(pc, pen.page, *at)[1];
    video_scroll(pc, pen, 1);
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
    if (before.y >= pen.window.top) *video_cell(pc, pen.page, before) = glyphs_code(pc, character);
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
            while (run<end && * run> '\r' && *run <= last_plain) run++;
            while (bytes < run) bytes += draw(pc, pen, &at, bytes, (size_t)(run - bytes));
        }
    }
    video_set_cursor(pc, pen.page, glyphs->drawn_until = at);
}
