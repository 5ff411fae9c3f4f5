// The VGA's ports, and where its memory appears.
#include "pc/state.h"

enum { PROTECTS_TIMING = 0x80, LINE_COMPARE_BIT_8 = 0x10, MOST_STATUS_READS = 5000 };

VideoMemory *vga_memory(Pc *pc) {
    Video *video = &pc->video;
    if (video->memory) return video->memory;
    video->memory = alloc_zeroed(sizeof *video->memory);
    video->planes.quads = video->memory->quads;
    pc->machine->planes = &video->planes;
    return video->memory;
}

// Chained, the low two bits of an address choose the plane, so only every fourth quad is in use.
static void set_chained(Pc *pc, bool is_chained) {
    if (is_chained == pc->video.is_chained) return;
    pc->video.is_chained = is_chained;
    uint8_t *bytes = machine_segment(pc->machine, VIDEO_SEGMENT);
    Quad *quads = vga_memory(pc)->quads;
    for (int at = 0; at < SEGMENT_SIZE; at += 4)
        if (is_chained)
            store_s32(bytes + at, (int32_t)quads[at]);
        else
            quads[at] = (Quad)load_s32(bytes + at);
}

void vga_map_memory(Pc *pc) {
    enum { AT_B000_OR_B800 = 8 };
    Video *video = &pc->video;
    Machine *machine = pc->machine;
    memcpy(video->planes.graphics, video->graphics.values, GRAPHICS_REGISTERS);
    video->planes.map_mask = video->sequencer.values[SEQUENCER_MAP_MASK];
    bool is_at_a000 =
        !(video->graphics.values[GRAPHICS_MISCELLANEOUS] & AT_B000_OR_B800) && video->mode->layout != LAYOUT_BANKS;
    set_chained(pc, is_at_a000 && (video->sequencer.values[SEQUENCER_MEMORY] & CHAIN_4));
    bool has_planes = is_at_a000 && !video->is_chained;
    if (has_planes == machine->cache.has_planes) return;
    vga_memory(pc);
    if (has_planes && !vga_is_graphic(video)) fonts_load_text(pc);
    machine->cache.has_planes = has_planes;
    machine->is_remapped = true;
}

// The bank at A000 lies in the block, so that it is as fast as any memory.
bool vga_set_bank(Pc *pc, uint32_t bank) {
    Video *video = &pc->video;
    if (video->mode->layout != LAYOUT_BANKS || bank >= BANK_COUNT) return false;
    if (bank == video->bank) return true;
    uint8_t *window = machine_segment(pc->machine, VIDEO_SEGMENT);
    memcpy(video->memory->banks[video->bank], window, SEGMENT_SIZE);
    memcpy(window, video->memory->banks[video->bank = bank], SEGMENT_SIZE);
    return true;
}

int vga_lines(const Video *video) {
    const uint8_t *crtc = video->crtc.values;
    return (crtc[CRTC_LAST_LINE] | (crtc[CRTC_OVERFLOW] & 2) << 7 | (crtc[CRTC_OVERFLOW] & 0x40) << 3) + 1;
}

void vga_set_lines(Video *video, int lines) {
    uint8_t *crtc = video->crtc.values;
    int last = lines - 1;
    crtc[CRTC_LAST_LINE] = (uint8_t)last;
    crtc[CRTC_OVERFLOW] = (uint8_t)((crtc[CRTC_OVERFLOW] & ~0x42) | (last >> 7 & 2) | (last >> 3 & 0x40));
}

// An index port, with its data port after it.
static RegisterBank *bank_at(Video *video, uint16_t port) {
    switch (port & ~1) {
    case 0x3B4:
    case 0x3D4: return &video->crtc;
    case 0x3C4: return &video->sequencer;
    case 0x3CE: return &video->graphics;
    default: return NULL;
    }
}

static uint8_t *selected(RegisterBank *bank) {
    return &bank->values[bank->index % sizeof bank->values];
}

// Each vertical retrace is seen by exactly one read, however seldom the program looks. Lines pass at every read. A
// program that has seen several screens' worth of them is waiting for the retrace.
static uint8_t read_status(Pc *pc) {
    enum { BLANK = 1, VERTICAL_RETRACE = 8 };
    Video *video = &pc->video;
    if (++video->status_reads > MOST_STATUS_READS) {
        devices_update(pc);
        devices_sleep(pc, (video->retraces_seen + 1) * FRAME);
    }
    int64_t retraces = clock_now(pc) / FRAME;
    video->attribute_value_is_next = false;
    video->is_between_lines = !video->is_between_lines;
    if (retraces == video->retraces_seen) return video->is_between_lines;
    video->retraces_seen = retraces;
    video->status_reads = 0;
    devices_update(pc); // the picture is whole now, and the program is about to change it
    return BLANK | VERTICAL_RETRACE;
}

bool vga_port_in(Pc *pc, uint16_t port, uint8_t *value) {
    Video *video = &pc->video;
    RegisterBank *bank = bank_at(video, port);
    switch (port) {
    case 0x3C0: *value = video->attributes.index; break;
    case 0x3C1: *value = *selected(&video->attributes); break;
    case 0x3C6: *value = video->pixel_mask; break;
    case 0x3C8: *value = (uint8_t)(video->palette_write / 3); break;
    case 0x3C9: *value = video->palette[video->palette_read++ % sizeof video->palette]; break;
    case 0x3CC: *value = video->miscellaneous; break;
    case 0x3BA:
    case 0x3DA: *value = read_status(pc); break;
    default:
        if (!bank) return false;
        *value = port & 1 ? *selected(bank) : bank->index;
    }
    return true;
}

static void write_crtc(RegisterBank *crtc, uint8_t value) {
    bool is_protected = crtc->index <= CRTC_OVERFLOW && (crtc->values[CRTC_RETRACE_END] & PROTECTS_TIMING);
    uint8_t changed = !is_protected ? 0xFF : crtc->index == CRTC_OVERFLOW ? LINE_COMPARE_BIT_8 : 0;
    if (crtc->index < CRTC_REGISTERS) *selected(crtc) = (*selected(crtc) & ~changed) | (value & changed);
}

bool vga_port_out(Pc *pc, uint16_t port, uint8_t value) {
    Video *video = &pc->video;
    RegisterBank *bank = bank_at(video, port);
    switch (port) {
    case 0x3C0:
        *(video->attribute_value_is_next ? selected(&video->attributes) : &video->attributes.index) = value;
        video->attribute_value_is_next = !video->attribute_value_is_next;
        break;
    case 0x3C2: video->miscellaneous = value; break;
    case 0x3C6: video->pixel_mask = value; break;
    case 0x3C7: video->palette_read = value * 3U; break;
    case 0x3C8: video->palette_write = value * 3U; break;
    case 0x3C9: video->palette[video->palette_write++ % sizeof video->palette] = value & 0x3F; break;
    case 0x3CD: vga_set_bank(pc, value % 16); break; // the ET4000's bank for writing serves for reading too
    case 0x3B5:
    case 0x3D5: write_crtc(bank, value); break;
    case 0x3C5:
    case 0x3CF:
        *selected(bank) = value;
        vga_map_memory(pc);
        break;
    case 0x3D9:
        if (video->mode->layout == LAYOUT_CGA) palette_set_cga(pc, value);
        break;
    default:
        if (!bank) return false;
        bank->index = value;
    }
    return true;
}
