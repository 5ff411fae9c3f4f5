// Function 1Ch of INT 10h, which saves and restores the VGA's state. Programs also ask it whether there is a VGA.
#include "pc/state.h"

enum { WITH_REGISTERS = 1, WITH_BIOS_DATA = 2, WITH_PALETTE = 4, BLOCK = 64 };
enum { GET_SIZE, SAVE, RESTORE };
enum { FIRST_BIOS_BYTES = 0x1E, MORE_BIOS_DATA = 0x84, MORE_BIOS_BYTES = 7 };

typedef struct {
    Machine *machine;
    uint8_t function;
    Far buffer;
    uint32_t size;
} Transfer;

static void transfer(Transfer *state, void *bytes, uint32_t size) {
    Far at = far_add(state->buffer, state->size);
    if (state->function == SAVE) machine_write(state->machine, at, bytes, size);
    if (state->function == RESTORE) machine_read(state->machine, at, bytes, size);
    state->size += size;
}

static void transfer_registers(Pc *pc, Transfer *state) {
    Video *video = &pc->video;
    uint16_t mode = video->mode->number;
    transfer(state, &mode, sizeof mode);
    if (mode != video->mode->number) video_set_mode(pc, mode, false);
    RegisterBank *const banks[] = {&video->crtc, &video->sequencer, &video->graphics, &video->attributes};
    for (size_t i = 0; i < COUNT_OF(banks); i++) transfer(state, banks[i], sizeof(RegisterBank));
    transfer(state, &video->miscellaneous, 1);
    if (state->function == RESTORE) vga_map_memory(pc);
}

void video_serve_state(Pc *pc, Registers *r) {
    if (r->al > RESTORE) return;
    Video *video = &pc->video;
    Transfer state = {pc->machine, r->al, es_bx(r), 0};
    if (r->cx & WITH_REGISTERS) transfer_registers(pc, &state);
    if (r->cx & WITH_BIOS_DATA) {
        transfer(&state, pc->bios + BIOS_MODE, FIRST_BIOS_BYTES);
        transfer(&state, pc->bios + MORE_BIOS_DATA, MORE_BIOS_BYTES);
    }
    if (r->cx & WITH_PALETTE) {
        transfer(&state, video->palette, sizeof video->palette);
        for (size_t i = 0; i < sizeof video->palette; i++) video->palette[i] &= 0x3F;
    }
    if (r->al == GET_SIZE) r->bx = (uint16_t)((state.size + BLOCK - 1) / BLOCK);
    r->al = 0x1C;
}
