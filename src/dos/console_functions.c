// INT 21h's functions for single characters and lines.
//
// Standard input that is redirected is read in step with Read and BlockRead. Once it has ended, and on a terminal, the
// keys come from the BIOS.
#include "dos/functions.h"

enum { ESCAPE = 27, NO_CHARACTER = -1 };

static bool input_has_bytes(Machine *machine) {
    const Handle *input = machine->dos->handles[DOS_INPUT];
    bool at_end = true;
    if (input && (input->kind != HANDLE_CONSOLE || !pc_echoes_keys(machine)))
        dos_at_end(machine->dos, DOS_INPUT, &at_end);
    return !at_end;
}

static int take_character(Machine *machine) {
    DosSettings *settings = &machine->dos->settings;
    uint8_t byte = settings->scan_code;
    settings->scan_code = 0;
    uint32_t count = 0;
    if (byte || (input_has_bytes(machine) && dos_read_text(machine->dos, DOS_INPUT, &byte, 1, &count) == 0 && count))
        return byte;
    uint16_t key;
    if (!pc_take_key(machine, &key)) return NO_CHARACTER;
    bool is_special = (uint8_t)key == 0 || ((uint8_t)key == 0xE0 && key >> 8);
    if (is_special) settings->scan_code = (uint8_t)(key >> 8);
    return is_special ? 0 : (uint8_t)key;
}

Step dos_stop_for_output(Machine *machine) {
    machine->dos->output_is_broken = false;
    return machine_error(machine, DOS_WRITE_FAULT, "standard output: %s", machine->dos->cause);
}

static Step show(Machine *machine, const void *bytes, uint32_t size) {
    dos_write_text(machine->dos, DOS_OUTPUT, bytes, size);
    return machine->dos->output_is_broken ? dos_stop_for_output(machine) : STEP_DONE;
}

static Step read_character(Machine *machine, uint8_t function) {
    int character = take_character(machine);
    if (character == NO_CHARACTER) return pc_wait_for_key(machine);
    machine->registers.al = (uint8_t)character;
    bool echoes = function == 0x01 && character && pc_echoes_keys(machine);
    return echoes ? show(machine, &machine->registers.al, 1) : STEP_DONE;
}

static Step poll_character(Machine *machine, Registers *r) {
    int character = take_character(machine);
    registers_set_flag(r, FLAG_ZERO, character == NO_CHARACTER);
    r->al = character == NO_CHARACTER ? 0 : (uint8_t)character;
    return STEP_DONE;
}

// The buffer is its room, its length, and then the characters and a CR.
static Step read_line(Machine *machine, Far buffer) {
    uint8_t room = byte_at(machine, buffer), length = machine->call.stage ? byte_at(machine, far_add(buffer, 1)) : 0;
    Step step = STEP_DONE;
    while (room && step == STEP_DONE) {
        put_byte(machine, far_add(buffer, 1), length);
        int character = take_character(machine);
        if (character == NO_CHARACTER) return pc_wait_for_key(machine);
        if (character == '\b' || character == ESCAPE) {
            for (uint8_t kept = character == '\b' && length ? length - 1 : 0; length > kept; length--)
                step = show(machine, "\b \b", 3);
        } else if (character == 0) {
            machine->dos->settings.scan_code = 0;
        } else if (character == '\r' || (character != '\n' && length + 1 < room)) {
            put_byte(machine, far_add(buffer, 2U + length++), (uint8_t)character);
            step = show(machine, &(uint8_t){(uint8_t)character}, 1);
            if (character == '\r') break;
        }
    }
    return step;
}

// Function 0Ch empties the keyboard's buffer, and goes on as the function in AL.
static Step input(Machine *machine, Dos *dos, Registers *r) {
    if (r->ah == 0x0C && !machine->call.stage && pc_echoes_keys(machine)) {
        dos->settings.scan_code = 0;
        for (uint16_t key; pc_take_key(machine, &key);) continue;
    }
    uint8_t function = r->ah == 0x0C ? r->al : r->ah;
    switch (function) {
    case 0x01:
    case 0x07:
    case 0x08: return read_character(machine, function);
    case 0x06: return r->dl == 0xFF ? poll_character(machine, r) : (r->al = r->dl, show(machine, &r->dl, 1));
    case 0x0A: return read_line(machine, ds_dx(r));
    default: r->al = 0; return STEP_DONE;
    }
}

static Step check_input(Machine *machine, Dos *dos, Registers *r) {
    uint16_t key;
    r->al = dos->settings.scan_code || input_has_bytes(machine) || pc_peek_key(machine, &key) ? 0xFF : 0;
    return STEP_DONE;
}

static Step write_character(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    r->al = r->dl;
    return show(machine, &r->dl, 1);
}

static Step write_to_dollar(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    Buffer text = {0};
    for (uint8_t byte;
         text.size < SEGMENT_SIZE && (byte = byte_at(machine, far_add(ds_dx(r), (uint32_t)text.size))) != '$';)
        buffer_byte(&text, byte);
    Step step = show(machine, text.bytes, (uint32_t)text.size);
    buffer_free(&text);
    r->al = '$';
    return step;
}

static Step print_character(Machine *machine, Dos *dos, Registers *r) {
    if (dos_write(dos, DOS_PRINTER, &r->dl, 1) != DOS_DEVICE_FAULT) return STEP_DONE;
    return machine_error(machine, DOS_DEVICE_FAULT, "the printer: %s", dos->cause);
}

const DosRow dos_console_functions[] = {
    {0x01, input}, {0x02, write_character}, {0x05, print_character}, {0x06, input},       {0x07, input},
    {0x08, input}, {0x09, write_to_dollar}, {0x0A, input},           {0x0B, check_input}, {0x0C, input},
    {0},
};

Step dos_fast_output(Machine *machine) {
    return show(machine, &machine->registers.al, 1);
}
