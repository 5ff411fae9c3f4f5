// Interrupt vectors, the ROM's handlers, and the BIOS services too small for files of their own.
#include "machine/frames.h"
#include "pc/state.h"

enum {
    BIOS_SEGMENT = 0xF000,
    HANDLERS = 0xF000,
    ROM_IRET = 0xFF53,
    ROM_RESTART = 0xFFF0,
    ROM_DATE = 0xFFF5,
    ROM_MODEL = 0xFFFE,
    IRET = 0xCF,
    AT_MODEL = 0xFC
};

static Far rom_handler(uint32_t number) {
    return far_make(BIOS_SEGMENT, HANDLERS + number);
}

bool vector_is_hooked(const Pc *pc, uint8_t number) {
    return pc_vector(pc->machine, number) != rom_handler(number);
}

void pc_attach(Machine *machine, uint8_t number, Service service) {
    machine->pc->services[number] = service;
    pc_set_vector(machine, number, rom_handler(number));
    *machine_at(machine, rom_handler(number)) = IRET;
}

Step pc_refuse(Machine *machine, uint8_t number) {
    return machine_error(machine, ERROR_PROTECTION,
                         "the program called INT %02Xh with AX = $%04X, which is not provided", number,
                         machine->registers.ax);
}

bool pc_is_rom_handler(Far address) {
    return address - rom_handler(0) < 256;
}

bool pc_is_handler(Machine *machine, Far address) {
    if (pc_is_rom_handler(address)) return true;
    const Routine *routine = frames_routine_at(machine, address);
    return routine && (routine->flags & ROUTINE_INTERRUPT);
}

static Step call_handler(Machine *machine, Far address) {
    uint32_t number = address - rom_handler(0);
    if (number >= 256) {
        machine_callback(machine, PC_HANDLED, address, 0, 0);
        machine->callback.is_interrupt = true;
        return STEP_CALLBACK;
    }
    if (machine->pc->services[number]) return machine->pc->services[number](machine);
    // BASIC and DOS's own never just return. The rest do, as when no driver or card is there.
    bool is_lacking =
        number == 0x18 || (number >= 0x20 && number <= 0x22) || (number >= 0x25 && number <= 0x27) || number == 0x2E;
    return is_lacking ? pc_refuse(machine, (uint8_t)number) : STEP_DONE;
}

Step pc_interrupt(Machine *machine, uint8_t number) {
    Far address = pc_vector(machine, number);
    const Routine *routine = pc_is_rom_handler(address) ? NULL : frames_routine_at(machine, address);
    // A routine with machine code in it may end with an IRET of its own.
    bool has_machine_code =
        routine ? machine->image->units[routine->unit].machine_size : machine_may_have_code_at(machine, address);
    if (has_machine_code || pc_is_handler(machine, address)) return call_handler(machine, address);
    return machine_error(machine, ERROR_PROTECTION,
                         "INT %02Xh leads to %04X:%04X, where there is no interrupt procedure", number,
                         far_segment(address), far_offset(address));
}

// Intr passes and returns no flags but those of arithmetic.
Step builtin_interrupt(Machine *machine) {
    if (machine->cache.top) return STEP_DECLINED; // a register may point at any variable
    Far record = machine->call.arguments[1].p;
    Registers *registers = &machine->registers;
    if (machine->call.stage == 0) {
        machine_read(machine, record, registers, offsetof(Registers, flags));
        registers->flags = (registers->flags & FLAG_INTERRUPTS) | FLAG_ALWAYS;
    }
    Step step = STEP_DONE;
    if (machine->call.stage != PC_HANDLED) step = pc_interrupt(machine, (uint8_t)machine->call.arguments[0].i);
    if (step == STEP_DONE) machine_write(machine, record, registers, sizeof *registers);
    return step == STEP_DONE ? machine_done(machine) : step;
}

Step builtin_chain(Machine *machine) {
    if (machine->cache.top) return STEP_DECLINED;
    Far address = machine->call.arguments[0].p;
    Step step = machine->call.stage == PC_HANDLED ? STEP_DONE : call_handler(machine, address);
    return step == STEP_DONE ? machine_done(machine) : step;
}

Step builtin_enable_interrupts(Machine *machine) {
    registers_set_flag(&machine->registers, FLAG_INTERRUPTS, true);
    return STEP_DONE;
}

Step builtin_disable_interrupts(Machine *machine) {
    registers_set_flag(&machine->registers, FLAG_INTERRUPTS, false);
    return STEP_DONE;
}

static Step service_division(Machine *machine) {
    return machine_error(machine, ERROR_DIVISION_BY_ZERO, "the program called INT 00h");
}

static Step service_equipment(Machine *machine) {
    machine->registers.ax = (uint16_t)load_u16(machine->pc->bios + BIOS_EQUIPMENT);
    return STEP_DONE;
}

static Step service_memory(Machine *machine) {
    machine->registers.ax = (uint16_t)load_u16(machine->pc->bios + BIOS_MEMORY);
    return STEP_DONE;
}

// INT 15h. There is no extended memory.

static Step service_system(Machine *machine) {
    enum { WAIT = 0x86, EXTENDED_MEMORY = 0x88, UNSUPPORTED = 0x86 };
    Registers *r = &machine->registers;
    registers_set_flag(r, FLAG_CARRY, r->ah != WAIT && r->ah != EXTENDED_MEMORY);
    if (r->ah == WAIT) return clock_delay(machine->pc, ((int64_t)r->cx << 16 | r->dx) * MICROSECOND);
    if (r->ah == EXTENDED_MEMORY)
        r->ax = 0;
    else
        r->ah = UNSUPPORTED;
    return STEP_DONE;
}

// No diskette is in a drive. A hard disk is there, as a folder, but has no sectors.
static Step service_disk(Machine *machine) {
    enum { RESET = 0x00, HARD_DISKS = 0x80, TIMED_OUT = 0x80 };
    Registers *r = &machine->registers;
    if (r->dl >= HARD_DISKS && r->ah != RESET) return pc_refuse(machine, 0x13);
    registers_set_flag(r, FLAG_CARRY, r->ah != RESET);
    r->ax = r->ah == RESET ? 0 : TIMED_OUT << 8;
    return STEP_DONE;
}

static Step service_restart(Machine *machine) {
    return machine_error(machine, ERROR_PROTECTION, "the program tried to restart the computer");
}

void interrupts_start(Pc *pc) {
    static const Service services[0x78] = {
        [0x00] = service_division,  [0x08] = service_timer,   [0x09] = service_keystroke, [0x10] = service_video,
        [0x11] = service_equipment, [0x12] = service_memory,  [0x13] = service_disk,      [0x15] = service_system,
        [0x16] = service_keyboard,  [0x19] = service_restart, [0x1A] = service_time,      [0x33] = service_mouse};
    Machine *machine = pc->machine;
    // No serial port is fitted. The BIOS then leaves the registers alone, and so does a missing driver.
    // Programs look for a nil vector to tell that no driver is there, or to find one that is free.
    for (uint32_t number = 0; number < COUNT_OF(services); number++)
        if (number < 0x60 || number > 0x67) pc_attach(machine, (uint8_t)number, services[number]);
    *machine_at(machine, rom_handler(0x33)) = 0x90; // they take an IRET here for the lack of a mouse
    machine_segment(machine, BIOS_SEGMENT)[ROM_IRET] = IRET;
    memcpy(machine_segment(machine, BIOS_SEGMENT) + ROM_RESTART, (uint8_t[]){0xCD, 0x19}, 2); // INT 19h
    memcpy(machine_segment(machine, BIOS_SEGMENT) + ROM_DATE, "01/01/92", sizeof "01/01/92");
    machine_segment(machine, BIOS_SEGMENT)[ROM_MODEL] = AT_MODEL;
    machine->registers.flags = FLAG_ALWAYS | FLAG_INTERRUPTS;
}
