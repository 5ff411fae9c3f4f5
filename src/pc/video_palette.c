// Colours: the attribute controller's sixteen registers, and the DAC behind them.
#include "pc/state.h"

enum { BRIGHT = 0x10, CGA_CYAN_SET = 0x20, BROWN = 6 };

// As the CGA showed them: a bit for each of red, green and blue, and one for brightness.
static void set_cga_colour(uint8_t *levels, int colour, bool is_bright) {
    for (int i = 0; i < 3; i++) levels[i] = (uint8_t)((colour >> (2 - i) & 1) * 42 + is_bright * 21);
    if (colour % 8 == BROWN && !is_bright) levels[1] = 21;
}

// After the sixteen colours and sixteen greys come nine rings of 24 hues, from blue through red and green.
static void set_256_colours(uint8_t *palette) {
    static const uint8_t greys[16] = {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63};
    static const uint8_t rings[9][5] = {{0, 16, 31, 47, 63}, {31, 39, 47, 55, 63}, {45, 49, 54, 58, 63},
                                        {0, 7, 14, 21, 28},  {14, 17, 21, 24, 28}, {20, 22, 24, 26, 28},
                                        {0, 4, 8, 12, 16},   {8, 10, 12, 14, 16},  {11, 12, 13, 15, 16}};
    for (int i = 0; i < 16; i++, palette += 3) set_cga_colour(palette, i, i >= 8);
    for (int i = 0; i < 16 * 3; i++) *palette++ = greys[i / 3];
    for (int i = 0; i < 9 * 24 * 3; i++) {
        int hue = (i / 3 + 16 * (i % 3)) % 24;
        *palette++ = rings[i / 3 / 24][clamp(hue < 8 ? hue : 16 - hue, 0, 4)];
    }
}

static void set_cga_registers(Video *video) {
    uint8_t *registers = video->attributes.values, colours = video->cga_colours;
    uint8_t chosen = (colours & 7) | (colours & 8 ? BRIGHT : 0);
    if (video->mode->colours == 2) {
        memset(registers + 1, chosen, 15);
        return;
    }
    memcpy(registers, (uint8_t[]){chosen, 0, 0, 0, 2, 4, 6}, 7);
    for (int i = 1; i < 4; i++) registers[i] = (uint8_t)(2 * i + (colours & CGA_CYAN_SET ? 1 : 0) + (colours & BRIGHT));
}

void palette_set_cga(Pc *pc, uint8_t colours) {
    pc->video.cga_colours = colours;
    set_cga_registers(&pc->video);
}

void palette_reset(Video *video) {
    const VideoMode *mode = video->mode;
    uint8_t levels[sizeof video->palette] = {0}, *registers = video->attributes.values, *palette = levels;
    video->pixel_mask = 0xFF;
    if (mode->colours == 256) {
        for (int i = 0; i < 16; i++) registers[i] = (uint8_t)i;
        set_256_colours(palette);
    } else if (mode->height == 200) {
        for (int i = 0; i < 16; i++) registers[i] = (uint8_t)(i % 8 + (i >= 8 ? BRIGHT : 0));
        for (int i = 0; i < 64; i++, palette += 3) set_cga_colour(palette, i, i & BRIGHT);
        video->cga_colours = mode->colours == 2 ? 0x3F : 0x30;
        if (mode->layout == LAYOUT_CGA) set_cga_registers(video);
    } else {
        for (int i = 0; i < 16; i++) registers[i] = (uint8_t)(i == BROWN ? 20 : i < 8 ? i : i + 48);
        if (mode->colours == 2) memset(registers + 1, 63, 15);
        for (int i = 0; i < 64 * 3; i++) {
            int bits = i / 3 >> (2 - i % 3);
            palette[i] = (uint8_t)((bits & 1) * 42 + (bits >> 3 & 1) * 21);
        }
    }
    if (!video->keeps_palette) memcpy(video->palette, levels, sizeof levels);
}

void palette_colour(const Video *video, int pixel, uint8_t colour[3]) {
    const uint8_t *registers = video->attributes.values;
    int entry = pixel, page = registers[ATTRIBUTE_COLOUR_PAGE] % 16 << 4;
    if (!(registers[ATTRIBUTE_MODE] & COLOURS_256)) {
        int own_bits = registers[ATTRIBUTE_MODE] & PAGES_OF_16 ? 0x0F : 0x3F;
        entry = (registers[pixel & registers[ATTRIBUTE_PLANES] % 16] & own_bits) | (page & ~own_bits);
    }
    for (int i = 0; i < 3; i++)
        colour[i] = (uint8_t)((video->palette[(entry & video->pixel_mask) * 3 + i] & 63) * 255 / 63);
}

static void set_mode_bit(Video *video, uint8_t bit, bool is_set) {
    uint8_t *mode = &video->attributes.values[ATTRIBUTE_MODE];
    *mode = (uint8_t)((*mode & ~bit) | (is_set ? bit : 0));
}

static void turn_grey(uint8_t *levels, uint32_t size) {
    for (uint8_t *end = levels + size; levels < end; levels += 3)
        memset(levels, (77 * levels[0] + 151 * levels[1] + 28 * levels[2] + 128) >> 8, 3);
}

void palette_serve(Pc *pc, Registers *r) {
    Machine *machine = pc->machine;
    Video *video = &pc->video;
    uint8_t *registers = video->attributes.values, *levels = video->palette + (size_t)3 * r->bl;
    uint32_t size = 3 * (uint32_t)least(r->cx, 256 - r->bl);
    Far table = es_dx(r);
    int page_shift = registers[ATTRIBUTE_MODE] & PAGES_OF_16 ? 0 : 2;
    switch (r->al) {
    case 0x00: registers[r->bl % 32] = r->bh; break;
    case 0x01: registers[ATTRIBUTE_BORDER] = r->bh; break;
    case 0x02:
        machine_read(machine, table, registers, 16);
        machine_read(machine, far_add(table, 16), registers + ATTRIBUTE_BORDER, 1);
        break;
    case 0x03:
        set_mode_bit(video, BLINKING, r->bl);
        pc->bios[BIOS_MODE_CONTROL] = (pc->bios[BIOS_MODE_CONTROL] & ~CONTROL_BLINKS) | (r->bl ? CONTROL_BLINKS : 0);
        break;
    case 0x07: r->bh = registers[r->bl % 32]; break;
    case 0x08: r->bh = registers[ATTRIBUTE_BORDER]; break;
    case 0x09:
        machine_write(machine, table, registers, 16);
        machine_write(machine, far_add(table, 16), registers + ATTRIBUTE_BORDER, 1);
        break;
    case 0x10: memcpy(levels, (uint8_t[]){r->dh & 63, r->ch & 63, r->cl & 63}, 3); break;
    case 0x12:
        machine_read(machine, table, levels, size);
        for (uint32_t i = 0; i < size; i++) levels[i] &= 63;
        break;
    case 0x13:
        if (r->bl == 0) set_mode_bit(video, PAGES_OF_16, r->bh);
        if (r->bl == 1) registers[ATTRIBUTE_COLOUR_PAGE] = (uint8_t)(r->bh << page_shift & 15);
        break;
    case 0x15:
        r->dh = levels[0];
        r->cx = (uint16_t)(levels[1] << 8 | levels[2]);
        break;
    case 0x17: machine_write(machine, table, levels, size); break;
    case 0x18: video->pixel_mask = r->bl; break;
    case 0x19: r->bx = video->pixel_mask; break;
    case 0x1A: r->bx = (uint16_t)(registers[ATTRIBUTE_COLOUR_PAGE] % 16 >> page_shift << 8 | (page_shift == 0)); break;
    case 0x1B: turn_grey(levels, size); break;
    default: break;
    }
}
