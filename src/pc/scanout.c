// The picture that the VGA sends to the monitor, worked out from its registers, so that modes of a program's own making
// look right. All of a frame has one palette and one start address.
#include "pc/canvas.h"
#include "pc/state.h"

enum { DOUBLE_SCAN = 0x80, COUNTS_BY_4 = 0x40, WIDEST = 256 * 16 };

typedef struct {
    Pc *pc;
    const Video *video;
    const uint8_t *crtc;
    int units;         // across: characters, or groups of pixels
    int scans_per_row; // of memory
    bool shows_cursor, shows_blinking;
    ShownText text;
} Scan;

// A line of the picture: where its row of memory starts, in the CRT controller's units, and which scan of that it is.
typedef struct {
    uint32_t address;
    int scan, panning;
} ScanLine;

static int split_line(const uint8_t *crtc) {
    return crtc[CRTC_LINE_COMPARE] | (crtc[CRTC_OVERFLOW] & 0x10) << 4 | (crtc[CRTC_LAST_SCAN] & 0x40) << 3;
}

// Below the split, the picture starts again from address 0.
static ScanLine locate(const Scan *scan, int line) {
    const uint8_t *crtc = scan->crtc, *attributes = scan->video->attributes.values;
    bool is_below = line > split_line(crtc);
    if (is_below) line -= split_line(crtc) + 1;
    if (crtc[CRTC_LAST_SCAN] & DOUBLE_SCAN) line /= 2;
    if (!is_below) line += crtc[CRTC_PRESET_ROW] % 32;
    int start = is_below ? 0 : vga_pair(scan->video, CRTC_START) + crtc[CRTC_PRESET_ROW] / 32 % 4;
    bool pans = !is_below || !(attributes[ATTRIBUTE_MODE] & SPLIT_STAYS_PUT);
    int panning = attributes[ATTRIBUTE_PANNING] % 16;
    bool has_nine_dots = !(scan->video->sequencer.values[SEQUENCER_CLOCKING] & 1);
    return (ScanLine){(uint32_t)(start + line / scan->scans_per_row * crtc[CRTC_PITCH] * 2), line % scan->scans_per_row,
                      !pans || panning >= 8 ? 0 : panning + has_nine_dots};
}

static void draw_text(const Scan *scan, ScanLine line, uint8_t *pixels) {
    const Video *video = scan->video;
    int fonts = video->sequencer.values[SEQUENCER_FONTS], cursor_top = scan->crtc[CRTC_CURSOR_TOP] % 64;
    uint32_t blocks[2] = {fonts_block_start((fonts & 3) | (fonts >> 2 & 4)),
                          fonts_block_start((fonts >> 2 & 3) | (fonts >> 3 & 4))};
    bool crosses_cursor =
        scan->shows_cursor && line.scan >= cursor_top && line.scan <= scan->crtc[CRTC_CURSOR_TOP + 1] % 32;
    int pointer = mouse_pointed_cell(scan->pc);
    for (uint32_t at = line.address; at <= line.address + (uint32_t)scan->units; at++) {
        const uint8_t *bytes = scan->text.memory + 2 * at % VIDEO_SIZE;
        bool is_pointed = pointer >= 0 && at == (uint32_t)(vga_pair(video, CRTC_START) + pointer);
        Cell cell =
            display_cell(scan->pc, bytes[0], bytes[1] ^ (is_pointed ? POINTER_INVERSION : 0), scan->text.is_grey);
        uint32_t row = blocks[bytes[1] >> 3 & 1] + bytes[0] * FONT_SLOT + (uint32_t)line.scan;
        uint8_t shape =
            cell.blinks && !scan->shows_blinking ? 0 : (uint8_t)(video->memory->quads[row] >> 8 * FONT_PLANE);
        if (cell.is_underlined && line.scan == scan->scans_per_row - 1) shape = 0xFF;
        if (crosses_cursor && at == (uint32_t)vga_pair(video, CRTC_CURSOR)) shape = 0xFF;
        for (int x = 0; x < 8; x++) *pixels++ = shape << x & 0x80 ? cell.foreground : cell.background;
    }
}

static void draw_cga(const Scan *scan, ScanLine line, uint8_t *pixels) {
    Canvas canvas = canvas_of(scan->pc, 0);
    uint32_t start = line.address * (uint32_t)canvas.colours / 2;
    for (int x = 0; x < 8 * (scan->units + 1); x++) {
        uint32_t at = (start + (uint32_t)(x * canvas.colours / 16)) % 0x2000 + (uint32_t)line.scan % 2 * 0x2000;
        pixels[x] = canvas.block[at] >> canvas_shift(&canvas, x) & (canvas.colours - 1);
    }
}

static void draw_planes(const Scan *scan, ScanLine line, uint8_t *pixels) {
    const Video *video = scan->video;
    const uint8_t *chained = machine_segment(scan->pc->machine, VIDEO_SEGMENT);
    uint32_t step = scan->crtc[CRTC_UNDERLINE] & COUNTS_BY_4 ? 4 : 1;
    for (uint32_t unit = line.address; unit <= line.address + (uint32_t)scan->units; unit++) {
        uint16_t at = (uint16_t)(unit * step);
        Quad quad = video->is_chained && at % 4 == 0 ? (Quad)load_s32(chained + at) : video->memory->quads[at];
        if (video->attributes.values[ATTRIBUTE_MODE] & COLOURS_256) {
            store_s32(pixels, (int32_t)quad);
            pixels += 4;
        } else {
            memcpy(pixels, &(uint64_t){quad_pixels(quad)}, 8);
            pixels += 8;
        }
    }
}

static uint8_t *resize(Bitmap *bitmap, int width, int height) {
    bitmap->width = width;
    bitmap->height = height;
    bitmap->pixels.size = 0;
    buffer_reserve(&bitmap->pixels, (size_t)width * (size_t)height);
    bitmap->pixels.size = (size_t)width * (size_t)height;
    return bitmap->pixels.bytes;
}

static void draw_banks(Pc *pc, Bitmap *bitmap) {
    Canvas canvas = canvas_of(pc, 0);
    canvas.start = pc->video.banked_start;
    uint8_t *pixels = resize(bitmap, canvas.width, canvas.height);
    for (int y = 0; y < canvas.height; y++, pixels += canvas.width)
        canvas_read_row(&canvas, 0, y, canvas.width, pixels);
}

// Lines that only repeat the one above are left out. Text of 40 columns is made as wide as that of 80.
static void draw_lines(const Scan *scan, Bitmap *bitmap) {
    VideoLayout layout = scan->video->mode->layout;
    bool is_256 = layout >= LAYOUT_PLANES && (scan->video->attributes.values[ATTRIBUTE_MODE] & COLOURS_256);
    int doubling = scan->crtc[CRTC_LAST_SCAN] & DOUBLE_SCAN ? 2 : 1;
    int repeat = doubling * (layout >= LAYOUT_PLANES ? scan->scans_per_row : 1);
    int height = vga_lines(scan->video) / repeat, stretch = layout == LAYOUT_TEXT && scan->units <= 40 ? 2 : 1;
    if (layout == LAYOUT_TEXT) height -= height % scan->scans_per_row;
    uint8_t *pixels = resize(bitmap, scan->units * (is_256 ? 4 : 8) * stretch, height ? height : 1);
    for (int y = 0; y < bitmap->height; y++, pixels += bitmap->width) {
        uint8_t row[WIDEST];
        ScanLine line = locate(scan, y * repeat);
        (layout == LAYOUT_TEXT ? draw_text : layout == LAYOUT_CGA ? draw_cga : draw_planes)(scan, line, row);
        const uint8_t *shown = row + (is_256 ? line.panning / 2 : line.panning);
        if (stretch == 1) memcpy(pixels, shown, (size_t)bitmap->width);
        for (int x = 0; stretch == 2 && x < bitmap->width; x++) pixels[x] = shown[x / 2];
    }
}

void scanout_draw(Pc *pc, Bitmap *bitmap, bool is_live) {
    const Video *video = &pc->video;
    const uint8_t *crtc = video->crtc.values;
    int64_t frame = clock_now(pc) / FRAME;
    Scan scan = {pc,
                 video,
                 crtc,
                 crtc[CRTC_WIDTH] + 1,
                 crtc[CRTC_LAST_SCAN] % 32 + 1,
                 .shows_cursor = is_live && frame / 16 % 2 == 0,
                 .shows_blinking = !is_live || frame / 32 % 2 == 0};
    if (!vga_is_graphic(video)) {
        fonts_load_text(pc);
        scan.text = display_text(pc);
    }
    if (video->mode->layout == LAYOUT_BANKS)
        draw_banks(pc, bitmap);
    else
        draw_lines(&scan, bitmap);
    if (vga_is_graphic(video)) mouse_draw_pointer(pc, bitmap);
    for (int i = 0; i < 256; i++) palette_colour(video, i, bitmap->colours[i]);
    if (video->sequencer.values[SEQUENCER_CLOCKING] & SCREEN_OFF) memset(bitmap->colours, 0, sizeof bitmap->colours);
}
