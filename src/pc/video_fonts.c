// Fonts: the three in ROM, those of text modes in plane 2, and the one that the BIOS writes with in graphics modes.
// They are unpacked when a program first could see them, and follow the code page.
#include "host/font.h"
#include "pc/state.h"

enum { HALF_FONT = 128 * 8 };

static const int heights[] = {8, 14, 16};

static Far rom_address(int height) {
    return far_make(VIDEO_ROM_SEGMENT, height <= 8 ? 0x1000 : height <= 14 ? 0x2000 : 0x3000);
}

// Programs take the first 128 characters straight from where the PC's own BIOS had them.
static uint8_t *cga_font(const Pc *pc) {
    return machine_at(pc->machine, far_make(ROM_SEGMENT, 0xFA6E));
}

void fonts_start(Pc *pc) {
    font_draw_ascii(cga_font(pc));
}

static void draw_into_rom(Pc *pc, int first, size_t count) {
    const uint32_t *characters = glyphs_loaded(pc)->shown.characters + first;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        Far shapes = far_add(rom_address(heights[i]), (uint32_t)(first * heights[i]));
        font_draw(characters, count, heights[i], machine_at(pc->machine, shapes));
    }
}

Far fonts_in_rom(Pc *pc, int height) {
    if (!pc->video.has_rom_fonts) {
        pc->video.has_rom_fonts = true;
        draw_into_rom(pc, 0, 256);
        memcpy(cga_font(pc), machine_at(pc->machine, rom_address(8)), HALF_FONT);
        if (!vector_is_hooked(pc, VECTOR_UPPER_FONT))
            pc_set_vector(pc->machine, VECTOR_UPPER_FONT, far_add(rom_address(8), HALF_FONT));
    }
    return rom_address(height);
}

uint32_t fonts_block_start(int block) {
    return (uint32_t)(block % 4 * 0x4000 + block / 4 % 2 * 0x2000);
}

static void copy_to_plane(Pc *pc, Far shapes, int height, int block, int first, int count) {
    Quad *quads = vga_memory(pc)->quads;
    for (int i = 0; i < count * height; i++) {
        uint16_t at = (uint16_t)(fonts_block_start(block) + (uint32_t)((first + i / height) * FONT_SLOT + i % height));
        ((uint8_t *)&quads[at])[FONT_PLANE] = *machine_at(pc->machine, far_add(shapes, (uint32_t)i));
    }
}

static int rom_height(const Pc *pc) {
    int height = pc->bios[BIOS_CHARACTER_HEIGHT];
    return height <= 8 ? 8 : height <= 14 ? 14 : 16;
}

void fonts_load_text(Pc *pc) {
    if (pc->video.has_text_font) return;
    pc->video.has_text_font = true;
    memset(vga_memory(pc)->quads, 0, fonts_block_start(4) * sizeof(Quad));
    copy_to_plane(pc, fonts_in_rom(pc, rom_height(pc)), rom_height(pc), 0, 0, 256);
}

void fonts_note_loan(Pc *pc, uint8_t code) {
    int height = rom_height(pc);
    if (pc->video.has_rom_fonts) draw_into_rom(pc, code, 1);
    if (pc->video.has_text_font)
        copy_to_plane(pc, far_add(rom_address(height), (uint32_t)(code * height)), height, 0, code, 1);
}

void fonts_set_graphic(Pc *pc, Far shapes, int height, int rows) {
    pc_set_vector(pc->machine, VECTOR_FONT, shapes);
    pc->bios[BIOS_CHARACTER_HEIGHT] = (uint8_t)clamp(height, 1, FONT_SLOT);
    pc->bios[BIOS_LAST_ROW] = (uint8_t)(rows - 1);
}

const uint8_t *fonts_graphic_shape(Pc *pc, uint8_t code) {
    bool is_upper = pc->video.mode->layout == LAYOUT_CGA && code >= 128;
    uint32_t offset = is_upper ? (code - 128U) * 8 : code * (uint32_t)pc->bios[BIOS_CHARACTER_HEIGHT];
    return machine_at(pc->machine, far_add(pc_vector(pc->machine, is_upper ? VECTOR_UPPER_FONT : VECTOR_FONT), offset));
}

// A terminal has its own shapes, so there a font changes only the number of rows.
static void load_for_text(Pc *pc, const Registers *r) {
    enum { SETS_HEIGHT = 0x10 };
    int kind = r->al % SETS_HEIGHT, height = kind == 0   ? clamp(r->bh, 1, FONT_SLOT)
                                             : kind == 1 ? 14
                                             : kind == 2 ? 8
                                                         : 16;
    if (vga_is_graphic(&pc->video)) return;
    fonts_load_text(pc);
    if (kind == 0)
        copy_to_plane(pc, es_bp(r), height, r->bl, r->dx, (int)least(r->cx, 256));
    else
        copy_to_plane(pc, fonts_in_rom(pc, height), height, r->bl, 0, 256);
    if (r->al & SETS_HEIGHT) video_set_height(pc, height);
}

static void load_for_graphics(Pc *pc, const Registers *r) {
    int rows = r->bl == 0 ? r->dl : r->bl == 1 ? 14 : r->bl == 3 ? 43 : 25;
    int height = r->al == 0x21 ? r->cx : r->al == 0x22 ? 14 : r->al == 0x23 ? 8 : 16;
    if (vga_is_graphic(&pc->video))
        fonts_set_graphic(pc, r->al == 0x21 ? es_bp(r) : fonts_in_rom(pc, height), height, rows);
}

static void describe(Pc *pc, Registers *r) {
    Far small = fonts_in_rom(pc, 8), no_alternatives = rom_address(16) + 256 * 16;
    Far fonts[] = {pc_vector(pc->machine, VECTOR_UPPER_FONT),
                   vga_is_graphic(&pc->video) ? pc_vector(pc->machine, VECTOR_FONT) : small,
                   rom_address(14),
                   small,
                   small + HALF_FONT,
                   no_alternatives,
                   rom_address(16),
                   no_alternatives};
    r->cx = pc->bios[BIOS_CHARACTER_HEIGHT];
    r->dl = pc->bios[BIOS_LAST_ROW];
    r->es = (uint16_t)far_segment(fonts[r->bh % COUNT_OF(fonts)]);
    r->bp = (uint16_t)fonts[r->bh % COUNT_OF(fonts)];
}

void fonts_serve(Pc *pc, Registers *r) {
    if (r->al == 0x03)
        pc->video.sequencer.values[SEQUENCER_FONTS] = r->bl;
    else if (r->al <= 0x14 && r->al % 0x10 <= 4)
        load_for_text(pc, r);
    else if (r->al == 0x20)
        pc_set_vector(pc->machine, VECTOR_UPPER_FONT, es_bp(r));
    else if (r->al >= 0x21 && r->al <= 0x24)
        load_for_graphics(pc, r);
    else if (r->al == 0x30)
        describe(pc, r);
}
