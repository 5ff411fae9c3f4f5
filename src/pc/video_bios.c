// INT 10h.
#include "pc/canvas.h"
#include "pc/state.h"

static Step set_mode(Pc *pc, const Registers *r) {
    uint8_t mode = r->al & ~KEPT_MEMORY;
    if (!video_set_mode(pc, mode, r->al == mode))
        return machine_error(pc->machine, ERROR_PROTECTION, "the program set video mode $%X, which a VGA does not have",
                             mode);
    pc->bios[BIOS_VIDEO_FLAGS] |= r->al & KEPT_MEMORY;
    return STEP_DONE;
}

static void scroll(Pc *pc, const Registers *r) {
    Area whole = video_whole(pc);
    Area area = {r->cl, r->ch, (int)least(r->dl, whole.right), (int)least(r->dh, whole.bottom)};
    video_scroll(pc, (Pen){area, r->bh, pc->bios[BIOS_PAGE]}, r->ah == 6 ? r->al : -r->al);
}

static void repeat_character(Pc *pc, const Registers *r) {
    Place at = video_cursor(pc, r->bh);
    int columns = video_whole(pc).right + 1;
    for (int i = 0; i < r->cx; i++, at.x++) {
        uint8_t *cell = video_cell(pc, r->bh, at);
        cell[0] = r->al;
        if (r->ah == 9) cell[1] = r->bl;
        if (vga_is_graphic(&pc->video))
            lettering_draw(pc, r->bh, (Place){at.x % columns, at.y + at.x / columns}, r->al, r->bl);
    }
}

static void write_string(Pc *pc, const Registers *r) {
    enum { MOVES_CURSOR = 1, HAS_ATTRIBUTES = 2 };
    Place before = video_cursor(pc, r->bh);
    video_set_cursor(pc, r->bh, (Place){r->dl, r->dh});
    uint32_t step = r->al & HAS_ATTRIBUTES ? 2 : 1;
    for (uint32_t i = 0; i < r->cx; i++) {
        uint8_t cell[2] = {0, r->bl};
        machine_read(pc->machine, far_make(r->es, r->bp + i * step), cell, step);
        console_write(pc, (Pen){video_whole(pc), cell[1], r->bh}, cell, 1);
    }
    if (!(r->al & MOVES_CURSOR)) video_set_cursor(pc, r->bh, before);
}

static void teletype(Pc *pc, const Registers *r) {
    pc->video.teletype_colour = r->bl;
    pc_teletype(pc->machine, &r->al, 1);
    pc->video.teletype_colour = PLAIN;
}

// The CGA's choice of a background and of three colours. Other modes have only a border to set.
static void choose_colours(Pc *pc, const Registers *r) {
    uint8_t colours = pc->video.cga_colours;
    if (pc->video.mode->colours == 4)
        palette_set_cga(pc, r->bh ? (colours & 0x1F) | (r->bl & 1) << 5 : (colours & 0x20) | (r->bl & 0x1F));
    else if (pc->video.mode->layout == LAYOUT_PLANES && r->bh == 0)
        pc->video.attributes.values[0] = (r->bl & 7) | (r->bl & 8) << 1;
    if (r->bh == 0) pc->video.attributes.values[ATTRIBUTE_BORDER] = (r->bl & 7) | (r->bl & 8) << 1;
}

static void use_pixel(Pc *pc, Registers *r) {
    Canvas canvas = canvas_of(pc, r->bh);
    if (!canvas.width) return;
    // A column beyond the edge runs on into the next rows.
    int x = r->cx % canvas.width, y = r->dx + r->cx / canvas.width;
    if (r->ah == 0x0D)
        r->al = y < canvas.height ? canvas_get(&canvas, x, y) : 0;
    else if (y < canvas.height)
        canvas_put(&canvas, x, y, r->al, r->al >= 0x80 && canvas.colours < 256 ? INK_XOR : INK_COPY);
}

// What the card can do, and a copy of the BIOS's variables.
static void describe_state(Pc *pc, Registers *r) {
    static const uint8_t abilities[16] = {0xFF, 0xE0, 0x0F, 0, 0, 0, 0, 7, 8, 2, 0xFF, 0x0E};
    const VideoMode *mode = pc->video.mode;
    Far table = far_make(VIDEO_ROM_SEGMENT, 0x200);
    machine_write(pc->machine, table, abilities, sizeof abilities);
    uint8_t state[64] = {[0x22] = (uint8_t)(pc->bios[BIOS_LAST_ROW] + 1),
                         [0x23] = pc->bios[BIOS_CHARACTER_HEIGHT],
                         [0x25] = 8,
                         [0x29] = mode->pages,
                         [0x2A] = (uint8_t)((mode->height >= 350) + (mode->height >= 400) + (mode->height >= 480)),
                         [0x2D] = pc->video.attributes.values[ATTRIBUTE_MODE] & BLINKING ? 0x21 : 0x01,
                         [0x31] = 3};
    store_s32(state, (int32_t)table);
    memcpy(state + 4, pc->bios + BIOS_MODE, 0x1E);
    store_u16(state + 0x27, mode->colours);
    machine_write(pc->machine, es_di(r), state, sizeof state);
    r->al = 0x1B;
}

static void configure(Pc *pc, Registers *r) {
    if (r->bl == 0x10) {
        r->bh = pc->bios[BIOS_MODE] == MONOCHROME_MODE;
        r->bl = 3;      // 256K
        r->cx = 0x0009; // the switches
        return;
    }
    if (r->bl == 0x30) pc->video.scan_lines = r->al == 0 ? 200 : r->al == 1 ? 350 : 400;
    if (r->bl == 0x31) pc->video.keeps_palette = r->al;
    uint8_t *clocking = &pc->video.sequencer.values[SEQUENCER_CLOCKING];
    if (r->bl == 0x36) *clocking = (*clocking & ~SCREEN_OFF) | (r->al ? SCREEN_OFF : 0);
    if (r->bl >= 0x30 && r->bl <= 0x36) r->al = 0x12;
}

Step service_video(Machine *machine) {
    Pc *pc = machine->pc;
    Registers *r = &machine->registers;
    Place cursor = video_cursor(pc, r->bh);
    switch (r->ah) {
    case 0x00: return set_mode(pc, r);
    case 0x01: video_set_cursor_shape(pc, r->cx); break;
    case 0x02:
        display_open(pc);
        video_set_cursor(pc, r->bh, (Place){r->dl, r->dh});
        break;
    case 0x03:
        r->cx = (uint16_t)load_u16(pc->bios + BIOS_CURSOR_SHAPE);
        r->dx = (uint16_t)(cursor.y << 8 | cursor.x);
        break;
    case 0x04: r->ah = 0; break; // there is no light pen
    case 0x05: video_set_page(pc, r->al); break;
    case 0x06:
    case 0x07: scroll(pc, r); break;
    case 0x08:
        r->ax = vga_is_graphic(&pc->video) ? lettering_read(pc, r->bh, cursor)
                                           : (uint16_t)load_u16(video_cell(pc, r->bh, cursor));
        break;
    case 0x09:
    case 0x0A: repeat_character(pc, r); break;
    case 0x0B: choose_colours(pc, r); break;
    case 0x0C:
    case 0x0D: use_pixel(pc, r); break;
    case 0x0E: teletype(pc, r); break;
    case 0x0F:
        r->al = pc->bios[BIOS_MODE] | (pc->bios[BIOS_VIDEO_FLAGS] & KEPT_MEMORY);
        r->ah = pc->bios[BIOS_COLUMNS];
        r->bh = pc->bios[BIOS_PAGE];
        break;
    case 0x10: palette_serve(pc, r); break;
    case 0x11: fonts_serve(pc, r); break;
    case 0x12: configure(pc, r); break;
    case 0x13: write_string(pc, r); break;
    case 0x1A: // a VGA with a colour monitor
        r->ax = 0x001A;
        r->bx = 0x0008;
        break;
    case 0x1B: describe_state(pc, r); break;
    case 0x1C: video_serve_state(pc, r); break;
    case 0x4F: vesa_serve(pc, r); break;
    default: break; // a BIOS ignores what it does not know, which is how programs test for other cards
    }
    return STEP_DONE;
}
