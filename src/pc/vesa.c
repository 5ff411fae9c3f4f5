// VESA's BIOS extension, version 1.2: one window of 64K at A000.
#include "pc/state.h"

enum { SUCCEEDED = 0x004F, FAILED = 0x014F, INFO_SIZE = 256, FIRST_MODE = 0x100, KEEPS_MEMORY = 0x8000 };
enum { NAME_IN_ROM = 0x100, MODES_IN_ROM = 0x140, ROUTINE_IN_ROM = 0x180, MEMORY_SIZE = BANK_COUNT * SEGMENT_SIZE };

static void describe_card(Pc *pc, Far target) {
    uint8_t *rom = machine_segment(pc->machine, VIDEO_ROM_SEGMENT), *list = rom + MODES_IN_ROM;
    memcpy(rom + NAME_IN_ROM, "Megapascal", sizeof "Megapascal");
    const VideoMode *mode;
    for (size_t i = 0; (mode = video_mode_at(i)); i++) {
        if (mode->number < FIRST_MODE) continue;
        store_u16(list, mode->number);
        list += 2;
    }
    store_u16(list, UINT16_MAX);
    uint8_t info[INFO_SIZE] = {'V', 'E', 'S', 'A', 2, 1};
    store_s32(info + 0x06, (int32_t)far_make(VIDEO_ROM_SEGMENT, NAME_IN_ROM));
    store_s32(info + 0x0E, (int32_t)far_make(VIDEO_ROM_SEGMENT, MODES_IN_ROM));
    store_u16(info + 0x12, BANK_COUNT);
    machine_write(pc->machine, target, info, sizeof info);
}

// Programs may call this instead of the interrupt, to switch banks.
static Far bank_routine(Pc *pc) {
    static const uint8_t code[] = {0xB8, 0x05, 0x4F, 0xCD, 0x10, 0xCB}; // mov ax, 4F05h; int 10h; retf
    Far address = far_make(VIDEO_ROM_SEGMENT, ROUTINE_IN_ROM);
    memcpy(machine_at(pc->machine, address), code, sizeof code);
    return address;
}

static bool describe_mode(Pc *pc, const VideoMode *mode, Far target) {
    enum { COLOUR_GRAPHICS = 0x1F, READ_AND_WRITE = 7, PLANAR = 3, PACKED = 4 };
    if (!mode || mode->layout < LAYOUT_PLANES) return false;
    bool is_planar = mode->layout == LAYOUT_PLANES;
    uint8_t info[INFO_SIZE] = {COLOUR_GRAPHICS, 0, READ_AND_WRITE, 0, 64, 0, 64};
    store_u16(info + 0x08, VIDEO_SEGMENT);
    store_s32(info + 0x0C, (int32_t)bank_routine(pc));
    store_u16(info + 0x10, is_planar ? mode->width / 8 : mode->width);
    store_u16(info + 0x12, mode->width);
    store_u16(info + 0x14, mode->height);
    uint8_t rest[] = {8,
                      mode->character_height,
                      is_planar ? 4 : 1,
                      is_planar ? 4 : 8,
                      1,
                      is_planar ? PLANAR : PACKED,
                      0,
                      (uint8_t)(mode->pages - 1),
                      1};
    memcpy(info + 0x16, rest, sizeof rest);
    machine_write(pc->machine, target, info, sizeof info);
    return true;
}

static bool use_window(Pc *pc, Registers *r) {
    Video *video = &pc->video;
    if (r->bl != 0) return false;
    if (r->bh == 1) r->dx = (uint16_t)video->bank;
    return r->dx == video->bank || vga_set_bank(pc, r->dx);
}

static bool use_pitch(Video *video, Registers *r) {
    if (video->mode->layout != LAYOUT_BANKS) return false;
    uint32_t pitch = r->bl == 0 ? (r->cx + 7U) & ~7U : video->banked_pitch;
    if (pitch < video->mode->width || pitch * video->mode->height > MEMORY_SIZE) return false;
    r->bx = r->cx = (uint16_t)(video->banked_pitch = pitch);
    r->dx = (uint16_t)(MEMORY_SIZE / pitch);
    return true;
}

static bool use_start(Video *video, Registers *r) {
    if (video->mode->layout != LAYOUT_BANKS) return false;
    if (r->bl != 1) video->banked_start = (r->dx * video->banked_pitch + r->cx) % MEMORY_SIZE;
    r->cx = (uint16_t)(video->banked_start % video->banked_pitch);
    r->dx = (uint16_t)(video->banked_start / video->banked_pitch);
    return true;
}

void vesa_serve(Pc *pc, Registers *r) {
    bool has_worked = true;
    switch (r->al) {
    case 0x00: describe_card(pc, es_di(r)); break;
    case 0x01: has_worked = describe_mode(pc, video_find_mode(r->cx), es_di(r)); break;
    case 0x02: has_worked = video_set_mode(pc, r->bx & ~KEEPS_MEMORY, !(r->bx & KEEPS_MEMORY)); break;
    case 0x03: r->bx = pc->video.mode->number; break;
    case 0x05: has_worked = use_window(pc, r); break;
    case 0x06: has_worked = use_pitch(&pc->video, r); break;
    case 0x07: has_worked = use_start(&pc->video, r); break;
    default: return; // AL is not 4Fh, so the function is not there
    }
    r->ax = has_worked ? SUCCEEDED : FAILED;
}
