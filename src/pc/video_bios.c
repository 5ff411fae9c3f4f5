// INT 10h, in the text modes.
#include "pc/state.h"

enum { VIDEO_VECTOR = 0x10, MODE_CONTROL = 0x10, BLINKING = 8 };

static Step set_mode(Pc *pc, const Registers *r) {
    uint8_t mode = r->al & 0x7F;
    if (mode > 3 && mode != MONOCHROME_MODE)
        return machine_error(pc->machine, ERROR_PROTECTION,
                             "the program set video mode $%X, but only text modes are provided", mode);
    video_set_mode(pc, mode, r->al == mode);
    return STEP_DONE;
}

static void scroll(Pc *pc, const Registers *r) {
    Area whole = video_whole(pc);
    Area area = {r->cl, r->ch, (int)least(r->dl, whole.right), (int)least(r->dh, whole.bottom)};
    video_scroll(pc, (Pen){area, r->bh, pc->bios[BIOS_PAGE]}, r->ah == 6 ? r->al : -r->al);
}

static void repeat_character(Pc *pc, const Registers *r) {
    Place at = video_cursor(pc, r->bh);
    for (int i = 0; i < r->cx; i++, at.x++) {
        uint8_t *cell = video_cell(pc, r->bh, at);
        cell[0] = r->al;
        if (r->ah == 9) cell[1] = r->bl;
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

static void use_palette(Pc *pc, Registers *r) {
    Machine *machine = pc->machine;
    uint8_t *attributes = pc->video.attributes.values, *colour = pc->video.palette + (size_t)3 * r->bl;
    uint32_t size = 3 * (uint32_t)least(r->cx, 256 - r->bl);
    switch (r->al) {
    case 0x00: attributes[r->bl % 32] = r->bh; break;
    case 0x01: attributes[0x11] = r->bh; break;
    case 0x02: machine_read(machine, far_make(r->es, r->dx), attributes, 16); break;
    case 0x03: attributes[MODE_CONTROL] = (attributes[MODE_CONTROL] & ~BLINKING) | (r->bl ? BLINKING : 0); break;
    case 0x07: r->bh = attributes[r->bl % 32]; break;
    case 0x08: r->bh = attributes[0x11]; break;
    case 0x09: machine_write(machine, far_make(r->es, r->dx), attributes, 17); break;
    case 0x10: memcpy(colour, (uint8_t[]){r->dh, r->ch, r->cl}, 3); break;
    case 0x12: machine_read(machine, far_make(r->es, r->dx), colour, size); break;
    case 0x15:
        r->dh = colour[0];
        r->cx = (uint16_t)(colour[1] << 8 | colour[2]);
        break;
    case 0x17: machine_write(machine, far_make(r->es, r->dx), colour, size); break;
    default: break;
    }
}

// The shapes of characters are the terminal's, so a font changes only the number of rows.
static void use_font(Pc *pc, Registers *r) {
    if (r->al >= 0x10 && r->al <= 0x14) {
        video_set_height(pc, r->al == 0x10 ? r->bh : r->al == 0x11 ? 14 : r->al == 0x12 ? 8 : 16);
    } else if (r->al == 0x30) {
        r->cx = pc->bios[BIOS_CHARACTER_HEIGHT];
        r->dl = pc->bios[BIOS_LAST_ROW];
        r->es = ROM_SEGMENT;
        r->bp = 0;
    }
}

static void configure(Pc *pc, Registers *r) {
    if (r->bl == 0x10) { // colour, 256K, and the switches
        r->bx = 0x0003;
        r->cx = 0x0009;
        return;
    }
    if (r->bl == 0x30) pc->video.scan_lines = r->al == 0 ? 200 : r->al == 1 ? 350 : 400;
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
    case 0x05: video_set_page(pc, r->al); break;
    case 0x06:
    case 0x07: scroll(pc, r); break;
    case 0x08: r->ax = (uint16_t)load_u16(video_cell(pc, r->bh, cursor)); break;
    case 0x09:
    case 0x0A: repeat_character(pc, r); break;
    case 0x0C:
    case 0x0D: return pc_refuse(machine, VIDEO_VECTOR);
    case 0x0E: pc_teletype(machine, &r->al, 1); break;
    case 0x0F:
        r->al = pc->bios[BIOS_MODE];
        r->ah = pc->bios[BIOS_COLUMNS];
        r->bh = pc->bios[BIOS_PAGE];
        break;
    case 0x10: use_palette(pc, r); break;
    case 0x11: use_font(pc, r); break;
    case 0x12: configure(pc, r); break;
    case 0x13: write_string(pc, r); break;
    case 0x1A: // a VGA with a colour monitor
        r->ax = 0x001A;
        r->bx = 0x0008;
        break;
    default: break; // a BIOS ignores what it does not know, which is how programs test for VESA and the like
    }
    return STEP_DONE;
}
