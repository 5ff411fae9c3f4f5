// Input and output ports.
#include "pc/state.h"

enum { NO_PORT = -1, NOTHING_THERE = 0xFF, END_OF_INTERRUPT = 0x20 };

// Ports where a PC may have nothing that answers. Programs probe for these cards, and do without them.
static bool is_optional(uint16_t port) {
    static const uint16_t ranges[][2] = {
        {0x00, 0x0F},   {0x80, 0xDF},   // DMA and the second interrupt controller, which only such cards use
        {0x200, 0x2FF}, {0x330, 0x331}, // joystick, Sound Blaster, serial ports and MIDI
        {0x378, 0x38B}, {0x3B0, 0x3EF}, // printer, AdLib, and the registers of other video cards
        {0x3F0, 0x3FF}, {0x60, 0x64}};  // diskette, COM1, and commands to the keyboard
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (port >= ranges[i][0] && port <= ranges[i][1]) return true;
    return false;
}

static bool is_of_clock(uint16_t port) {
    return (port >= 0x40 && port <= 0x43) || port == 0x61 || port == 0x70 || port == 0x71;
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

// Each vertical retrace is seen by exactly one read, however seldom the program looks. Lines pass at every read.
static uint8_t video_status(Pc *pc) {
    enum { BLANK = 1, VERTICAL_RETRACE = 8 };
    Video *video = &pc->video;
    int64_t retraces = clock_now(pc) / FRAME;
    bool is_new = retraces != video->retraces_seen;
    video->retraces_seen = retraces;
    video->attribute_value_is_next = false;
    video->is_between_lines = !video->is_between_lines;
    return is_new ? BLANK | VERTICAL_RETRACE : video->is_between_lines;
}

static int read_port(Pc *pc, uint16_t port) {
    Video *video = &pc->video;
    RegisterBank *bank = bank_at(video, port);
    if (bank) return port & 1 ? *selected(bank) : bank->index;
    if (is_of_clock(port)) return clock_port_in(pc, port);
    switch (port) {
    case 0x20: return pc->clock.pending_ticks > 0;
    case 0x21: return pc->masked;
    case 0x60:
        pc->keyboard.port_is_read = true;
        if (!vector_is_hooked(pc, VECTOR_KEYBOARD)) typist_note_poll(pc);
        return pc->keyboard.latest.scan;
    case 0x64: return 0x1C; // ready for a command
    case 0x3C1: return *selected(&video->attributes);
    case 0x3C9: return video->palette[video->palette_read++ % sizeof video->palette];
    case 0x3CC: return 0x67; // colour, 400 lines
    case 0x3BA:
    case 0x3DA: return video_status(pc);
    default: return is_optional(port) ? NOTHING_THERE : NO_PORT;
    }
}

static bool write_port(Pc *pc, uint16_t port, uint8_t value) {
    Video *video = &pc->video;
    RegisterBank *bank = bank_at(video, port);
    if (bank) {
        *(port & 1 ? selected(bank) : &bank->index) = value;
    } else if (is_of_clock(port)) {
        clock_port_out(pc, port, value);
    } else if (port == 0x20) {
        if (value & END_OF_INTERRUPT) pc->in_service &= (uint8_t)(pc->in_service - 1);
    } else if (port == 0x21) {
        pc->masked = value & (LINE_TIMER | LINE_KEYBOARD);
    } else if (port == 0x3C0) {
        *(video->attribute_value_is_next ? selected(&video->attributes) : &video->attributes.index) = value;
        video->attribute_value_is_next = !video->attribute_value_is_next;
    } else if (port == 0x3C7 || port == 0x3C8) {
        *(port == 0x3C7 ? &video->palette_read : &video->palette_write) = value * 3U;
    } else if (port == 0x3C9) {
        video->palette[video->palette_write++ % sizeof video->palette] = value & 0x3F;
    } else {
        return is_optional(port);
    }
    return true;
}

static Step refuse(Machine *machine, const char *access, uint16_t port) {
    return machine_error(machine, ERROR_PROTECTION, "the program %s port $%X, which this machine does not have", access,
                         port);
}

Step builtin_port_in(Machine *machine) {
    int32_t result = 0;
    for (int i = 0; i <= (machine->call.arguments[1].i == 2); i++) {
        uint16_t port = (uint16_t)(machine->call.arguments[0].i + i);
        int byte = read_port(machine->pc, port);
        if (byte == NO_PORT) return refuse(machine, "read", port);
        result |= byte << 8 * i;
    }
    machine->result.i = result;
    return typist_check_requests(machine->pc);
}

Step builtin_port_out(Machine *machine) {
    const Value *arguments = machine->call.arguments;
    for (int i = 0; i <= (arguments[1].i == 2); i++) {
        uint16_t port = (uint16_t)(arguments[0].i + i);
        if (!write_port(machine->pc, port, (uint8_t)(arguments[2].i >> 8 * i)))
            return refuse(machine, "wrote to", port);
    }
    return STEP_DONE;
}
