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

static bool is_of_timer(uint16_t port) {
    return (port >= 0x40 && port <= 0x43) || port == 0x61;
}

static int read_port(Pc *pc, uint16_t port) {
    uint8_t value;
    if (vga_port_in(pc, port, &value)) return value;
    if (is_of_timer(port)) return timer_port_in(pc, port);
    switch (port) {
    case 0x20: return pc->clock.pending_ticks > 0;
    case 0x21: return pc->masked;
    case 0x60:
        pc->keyboard.port_is_read = true;
        if (!vector_is_hooked(pc, VECTOR_KEYBOARD)) typist_note_poll(pc);
        return pc->keyboard.latest.scan;
    case 0x64: return 0x1C; // ready for a command
    case 0x70: return NOTHING_THERE;
    case 0x71: return cmos_byte(pc, pc->clock.cmos_index);
    default: return is_optional(port) ? NOTHING_THERE : NO_PORT;
    }
}

static bool write_port(Pc *pc, uint16_t port, uint8_t value) {
    if (vga_port_out(pc, port, value)) return true;
    if (is_of_timer(port)) {
        timer_port_out(pc, port, value);
    } else if (port == 0x20) {
        if (value & END_OF_INTERRUPT) pc->in_service &= (uint8_t)(pc->in_service - 1);
    } else if (port == 0x21) {
        pc->masked = value;
    } else if (port == 0x70) {
        pc->clock.cmos_index = value & 0x7F;
    } else {
        return port == 0x71 || is_optional(port); // the real-time clock cannot be set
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
    return machine_done(machine);
}
