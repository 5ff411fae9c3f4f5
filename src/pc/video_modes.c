// Setting a mode as the BIOS does (vga/registers).
#include "pc/state.h"

enum { HORIZONTAL_RETRACE = 0x04, VERTICAL_TOTAL = 0x06, VERTICAL_RETRACE = 0x10, VERTICAL_BLANK = 0x15 };

// Those from 2Dh to 38h are of Tseng's ET4000, which many programs took for granted.
static const VideoMode modes[] = {
    {0x00, LAYOUT_TEXT, 320, 400, 16, 16, 8, 0x0800},  {0x01, LAYOUT_TEXT, 320, 400, 16, 16, 8, 0x0800},
    {0x02, LAYOUT_TEXT, 640, 400, 16, 16, 8, 0x1000},  {0x03, LAYOUT_TEXT, 640, 400, 16, 16, 8, 0x1000},
    {0x04, LAYOUT_CGA, 320, 200, 4, 8, 1, 0x4000},     {0x05, LAYOUT_CGA, 320, 200, 4, 8, 1, 0x4000},
    {0x06, LAYOUT_CGA, 640, 200, 2, 8, 1, 0x4000},     {0x07, LAYOUT_TEXT, 640, 400, 16, 16, 8, 0x1000},
    {0x0D, LAYOUT_PLANES, 320, 200, 16, 8, 8, 0x2000}, {0x0E, LAYOUT_PLANES, 640, 200, 16, 8, 4, 0x4000},
    {0x0F, LAYOUT_PLANES, 640, 350, 2, 14, 2, 0x8000}, {0x10, LAYOUT_PLANES, 640, 350, 16, 14, 2, 0x8000},
    {0x11, LAYOUT_PLANES, 640, 480, 2, 16, 1, 0xA000}, {0x12, LAYOUT_PLANES, 640, 480, 16, 16, 1, 0xA000},
    {0x13, LAYOUT_BYTES, 320, 200, 256, 8, 1, 0x2000}, {0x6A, LAYOUT_PLANES, 800, 600, 16, 16, 1, 0xF000},
    {0x2D, LAYOUT_BANKS, 640, 350, 256, 14, 8, 0},     {0x2E, LAYOUT_BANKS, 640, 480, 256, 16, 6, 0},
    {0x2F, LAYOUT_BANKS, 640, 400, 256, 16, 8, 0},     {0x30, LAYOUT_BANKS, 800, 600, 256, 16, 4, 0},
    {0x38, LAYOUT_BANKS, 1024, 768, 256, 16, 2, 0},    {0x100, LAYOUT_BANKS, 640, 400, 256, 16, 8, 0},
    {0x101, LAYOUT_BANKS, 640, 480, 256, 16, 6, 0},    {0x102, LAYOUT_PLANES, 800, 600, 16, 16, 1, 0xF000},
    {0x103, LAYOUT_BANKS, 800, 600, 256, 16, 4, 0},    {0x105, LAYOUT_BANKS, 1024, 768, 256, 16, 2, 0},
    {0x107, LAYOUT_BANKS, 1280, 1024, 256, 16, 1, 0}};

const VideoMode *video_mode_at(size_t index) {
    return index < COUNT_OF(modes) ? &modes[index] : NULL;
}

const VideoMode *video_find_mode(int number) {
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (modes[i].number == number) return &modes[i];
    return NULL;
}

// Of the timing, only the visible size matters here. Programs read the rest, to change a few bits of it.
static void set_timing(Video *video, const VideoMode *mode) {
    static const uint8_t across[2][6] = {{0x2D, 0x27, 0x28, 0x90, 0x2B, 0x80}, {0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80}};
    static const struct {
        uint8_t miscellaneous, total[2], retrace[2], blank[2];
    } downs[] = {{0x63, {0xBF, 0x1F}, {0x9C, 0x8E}, {0x96, 0xB9}},
                 {0xA3, {0xBF, 0x1F}, {0x83, 0x85}, {0x63, 0xBA}},
                 {0xE3, {0x0B, 0x3E}, {0xEA, 0x8C}, {0xE7, 0x04}}};
    uint8_t *crtc = video->crtc.values;
    int units = mode->layout == LAYOUT_BYTES ? 80 : mode->width / 8,
        down = mode->height > 400 ? 2 : mode->height == 350;
    memcpy(crtc, across[units > 40], sizeof *across);
    memcpy(crtc + VERTICAL_TOTAL, downs[down].total, 2);
    memcpy(crtc + VERTICAL_RETRACE, downs[down].retrace, 2);
    memcpy(crtc + VERTICAL_BLANK, downs[down].blank, 2);
    video->miscellaneous = downs[down].miscellaneous;
    video->sequencer.values[SEQUENCER_CLOCKING] = units > 40 ? 1 : 9;
    crtc[CRTC_WIDTH] = (uint8_t)(units - 1);
    crtc[CRTC_PITCH] = (uint8_t)(units / 2);
    crtc[CRTC_LINE_COMPARE] = 0xFF;
    vga_set_lines(video, mode->height == 200 ? 400 : mode->height);
}

static void set_registers(Video *video, const VideoMode *mode) {
    static const struct {
        uint8_t last_scan, underline, crtc_mode, map_mask, memory, graphics_mode, mapping, attribute_mode;
    } by_layout[] = {[LAYOUT_TEXT] = {0x4F, 0x1F, 0xA3, 0x03, 0x02, 0x10, 0x0E, 0x0C},
                     [LAYOUT_CGA] = {0xC1, 0x00, 0xA2, 0x03, 0x02, 0x30, 0x0F, 0x01},
                     [LAYOUT_PLANES] = {0x40, 0x00, 0xE3, 0x0F, 0x06, 0x00, 0x05, 0x01},
                     [LAYOUT_BYTES] = {0x41, 0x40, 0xA3, 0x0F, 0x0E, 0x40, 0x05, 0x41},
                     [LAYOUT_BANKS] = {0x40, 0x40, 0xA3, 0x0F, 0x0E, 0x40, 0x05, 0x41}};
    __auto_type usual = by_layout[mode->layout];
    video->crtc = video->sequencer = video->graphics = video->attributes = (RegisterBank){0};
    set_timing(video, mode);
    uint8_t *crtc = video->crtc.values, *sequencer = video->sequencer.values, *graphics = video->graphics.values;
    crtc[CRTC_LAST_SCAN] = mode->layout == LAYOUT_PLANES && mode->height == 200 ? 0xC0 : usual.last_scan;
    crtc[CRTC_UNDERLINE] = mode->height == 350 ? 0x0F : usual.underline;
    crtc[CRTC_MODE] = mode->number == 6 ? 0xC2 : mode->number == 0x11 ? 0xC3 : usual.crtc_mode;
    sequencer[SEQUENCER_MAP_MASK] = usual.map_mask;
    sequencer[SEQUENCER_MEMORY] = usual.memory;
    graphics[GRAPHICS_MODE] = mode->number == 6 ? 0 : usual.graphics_mode;
    graphics[GRAPHICS_MISCELLANEOUS] = mode->number == MONOCHROME_MODE ? 0x0A : usual.mapping;
    graphics[GRAPHICS_COLOUR_CARE] = 0x0F;
    graphics[GRAPHICS_BIT_MASK] = 0xFF;
    video->attributes.values[ATTRIBUTE_MODE] = usual.attribute_mode;
    video->attributes.values[ATTRIBUTE_PLANES] = mode->number == 6 ? 1 : 0x0F;
    video->attribute_value_is_next = false;
    if (mode->layout != LAYOUT_TEXT) return;
    video->miscellaneous = mode->number == MONOCHROME_MODE ? 0x66 : 0x67;
    video->attributes.values[ATTRIBUTE_PANNING] = 8;
    sequencer[SEQUENCER_CLOCKING] &= 8; // characters are nine dots wide
    vga_set_pair(video, HORIZONTAL_RETRACE, mode->width > 320 ? 0x5581 : 0x2BA0);
    if (video->scan_lines) vga_set_lines(video, video->scan_lines);
}

static void clear(Pc *pc, const VideoMode *mode) {
    uint8_t *cells = video_memory(pc);
    for (int at = 0; at < VIDEO_SIZE; at += 2) store_u16(cells + at, PLAIN << 8 | ' ');
    if (mode->layout == LAYOUT_CGA) memset(machine_segment(pc->machine, TEXT_SEGMENT), 0, VIDEO_SIZE);
    if (mode->layout < LAYOUT_PLANES) return;
    VideoMemory *memory = vga_memory(pc);
    memset(machine_segment(pc->machine, VIDEO_SEGMENT), 0, SEGMENT_SIZE);
    memset(memory->banks, 0, mode->layout == LAYOUT_BANKS ? sizeof memory->banks : sizeof memory->quads);
}

static void set_bios_data(Pc *pc, const VideoMode *mode) {
    static const uint8_t controls[] = {0x2C, 0x28, 0x2D, 0x29, 0x2A, 0x2E, 0x1E, 0x29};
    if (mode->number < sizeof controls) pc->bios[BIOS_MODE_CONTROL] = controls[mode->number];
    pc->bios[BIOS_VIDEO_FLAGS] &= (uint8_t)~KEPT_MEMORY;
    pc->bios[BIOS_MODE] = (uint8_t)(mode->number > 0xFF ? 0x68 + mode->number % 0x10 : mode->number);
    store_u16(pc->bios + BIOS_COLUMNS, mode->width / 8);
    store_u16(pc->bios + BIOS_CRTC_PORT, mode->number == MONOCHROME_MODE ? 0x3B4 : 0x3D4);
    memset(pc->bios + BIOS_CURSORS, 0, BIOS_CURSOR_SHAPE - BIOS_CURSORS);
    if (mode->layout == LAYOUT_TEXT) {
        video_set_height(pc, vga_lines(&pc->video) / 25);
    } else {
        int height = mode->character_height;
        fonts_set_graphic(pc, fonts_in_rom(pc, height), height, mode->height / height);
        store_u16(pc->bios + BIOS_PAGE_SIZE, mode->page_size);
    }
    video_set_page(pc, 0);
}

bool video_set_mode(Pc *pc, int number, bool clears) {
    Video *video = &pc->video;
    const VideoMode *mode = video_find_mode(number), *before = video->mode;
    if (!mode) return false;
    if (before) {
        screenshot_remember(pc);
        vga_set_bank(pc, 0); // for a new mode that keeps the memory
    }
    video->mode = mode;
    video->has_text_font = false;
    video->teletype_colour = PLAIN;
    video->banked_start = 0;
    video->banked_pitch = mode->width;
    if (vga_is_graphic(video)) vga_memory(pc);
    set_registers(video, mode);
    vga_map_memory(pc);
    palette_reset(video);
    set_bios_data(pc, mode);
    bool stays_text = !before || (before->layout == LAYOUT_TEXT && mode->layout == LAYOUT_TEXT);
    if (clears && stays_text) display_open(pc);
    if (clears) clear(pc, mode);
    if (stays_text) return true;
    mouse_fit_screen(pc);
    // Going to graphics and back is no reason to start painting the terminal.
    if (pc->console.is_terminal && !pc->console.painter) display_has_changed(pc);
    monitor_open(pc);
    return true;
}
