// The dispatch of INT 21h, the functions that belong to no larger family, and DOS's lesser vectors.
#include "dos/interrupts.h"

#include "dos/boot.h"
#include "dos/functions.h"

enum { DOS_VERSION = 5, LAST_FUNCTION = 0x6C };

Step dos_outcome(Machine *machine, int error) {
    registers_set_flag(&machine->registers, FLAG_CARRY, error);
    if (error) machine->registers.ax = machine->dos->settings.last_error = (uint16_t)error;
    return STEP_DONE;
}

const char *dos_read_name(const Machine *machine, Far pointer, char name[DOS_NAME_SIZE]) {
    machine_read(machine, pointer, name, DOS_NAME_SIZE - 1);
    name[DOS_NAME_SIZE - 1] = 0;
    return name;
}

static Step terminate(Machine *machine, Dos *dos, Registers *r) {
    return dos->end_program(machine, r->ah ? r->al : 0);
}

static Step stay_resident(Machine *machine, Dos *dos, Registers *r) {
    dos_remark(dos, "the program asked to stay resident, but no other will run on its machine; it has ended");
    return terminate(machine, dos, r);
}

static Step execute(Machine *machine, Dos *dos, Registers *r) {
    if (r->al != 0) return pc_refuse(machine, DOS_VECTOR);
    char name[DOS_NAME_SIZE], tail[DOS_NAME_SIZE];
    Far line;
    machine_read(machine, far_make(r->es, r->bx + 2U), &line, sizeof line);
    dos_read_name(machine, far_add(line, 1), tail);
    tail[byte_at(machine, line)] = 0;
    return dos_outcome(machine, dos_exec(dos, dos_read_name(machine, ds_dx(r), name), tail));
}

static Step get_child_ending(Machine *machine, Dos *dos, Registers *r) {
    r->ax = dos->settings.child_ending;
    return dos_outcome(machine, 0);
}

static Step use_vector(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    if (r->ah == 0x25) {
        pc_set_vector(machine, r->al, ds_dx(r));
    } else {
        r->es = (uint16_t)far_segment(pc_vector(machine, r->al));
        r->bx = (uint16_t)far_offset(pc_vector(machine, r->al));
    }
    return STEP_DONE;
}

static Step get_version(Machine *machine, Dos *dos, Registers *r) {
    (void)machine, (void)dos;
    r->bx = r->al == 1 ? 0 : 0xFF00; // not in ROM; or made by Microsoft
    r->cx = 0;
    r->ax = DOS_VERSION;
    return STEP_DONE;
}

static Step use_system_values(Machine *machine, Dos *dos, Registers *r) {
    (void)machine;
    uint8_t before = dos->settings.checks_break;
    if (r->al == 1 || r->al == 2) dos->settings.checks_break = r->dl & 1;
    switch (r->al) {
    case 0:
    case 2: r->dl = before; break;
    case 1: break;
    case 5: r->dl = DOS_DRIVE_C + 1; break; // where it booted
    case 6: r->bx = DOS_VERSION, r->dx = 0; break;
    default: r->al = 0xFF; break;
    }
    return STEP_DONE;
}

static Step use_verify_flag(Machine *machine, Dos *dos, Registers *r) {
    (void)machine;
    if (r->ah == 0x2E) dos->settings.verifies = r->al & 1;
    r->al = dos->settings.verifies;
    return STEP_DONE;
}

static Step use_switch_character(Machine *machine, Dos *dos, Registers *r) {
    (void)machine, (void)dos;
    if (r->al == 0) r->dl = '/';
    r->al = r->al ? 0xFF : 0;
    return STEP_DONE;
}

static Step get_extended_error(Machine *machine, Dos *dos, Registers *r) {
    (void)machine;
    enum { OUT_OF_RESOURCE = 1, NOT_AUTHORISED = 3, APPLICATION = 7, NOT_FOUND = 8, EXISTS = 12 }; // classes
    enum { ASK_AGAIN = 3, ABORT = 4, UNKNOWN_PLACE = 1, DISK = 2 };
    r->ax = dos->settings.last_error;
    switch (r->ax) {
    case 0: r->bh = 0; break;
    case DOS_FILE_NOT_FOUND:
    case DOS_PATH_NOT_FOUND:
    case DOS_INVALID_DRIVE:
    case DOS_NO_MORE_FILES: r->bh = NOT_FOUND; break;
    case DOS_TOO_MANY_FILES:
    case DOS_NO_MEMORY: r->bh = OUT_OF_RESOURCE; break;
    case DOS_ACCESS_DENIED:
    case DOS_CURRENT_FOLDER: r->bh = NOT_AUTHORISED; break;
    case DOS_FILE_EXISTS: r->bh = EXISTS; break;
    default: r->bh = APPLICATION; break;
    }
    bool concerns_name = r->bh == NOT_FOUND || r->bh == NOT_AUTHORISED || r->bh == EXISTS;
    r->bl = concerns_name ? ASK_AGAIN : ABORT;
    r->ch = concerns_name ? DISK : UNKNOWN_PLACE;
    return STEP_DONE;
}

static Step lack_network(Machine *machine, Dos *dos, Registers *r) {
    (void)dos, (void)r;
    return dos_outcome(machine, DOS_INVALID_FUNCTION);
}

static const DosRow general_functions[] = {
    {0x00, terminate},         {0x25, use_vector},

    {0x2E, use_verify_flag},   {0x30, get_version},        {0x31, stay_resident},
    {0x33, use_system_values}, {0x35, use_vector},         {0x37, use_switch_character},
    {0x4B, execute},           {0x4C, terminate},          {0x4D, get_child_ending},
    {0x54, use_verify_flag},   {0x59, get_extended_error}, {0x5D, lack_network},
    {0x5E, lack_network},      {0x5F, lack_network},       {0},
};

static Step serve(Machine *machine) {
    static const DosRow *const families[] = {general_functions,   dos_console_functions,       dos_handle_functions,
                                             dos_name_functions,  dos_memory_functions,        dos_country_functions,
                                             dos_clock_functions, dos_control_block_functions, dos_record_functions};
    Registers *r = &machine->registers;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const DosRow *row = families[i]; row->function; row++)
            if (row->number == r->ah) return row->function(machine, machine->dos, r);
    bool is_unused = r->ah > LAST_FUNCTION || (r->ah && strchr("\x18\x1D\x1E\x20\x61\x6B", r->ah));
    if (!is_unused) return pc_refuse(machine, DOS_VECTOR);
    // That is how DOS answers for NetWare and the like when they are absent. The long names of Windows 95 and its
    // FAT32 calls also get the carry, which their callers look for.
    r->al = 0;
    if (r->ah == 0x71 || r->ah == 0x73) registers_set_flag(r, FLAG_CARRY, true);
    return STEP_DONE;
}

static Step end_program(Machine *machine) {
    return machine->dos->end_program(machine, 0);
}

static Step end_resident(Machine *machine) {
    machine->registers.ah = 0;
    return stay_resident(machine, machine->dos, &machine->registers);
}

static Step answer_critical_error(Machine *machine) {
    machine->registers.al = 3; // fail the call
    return STEP_DONE;
}

// Drives are folders, as on a network, and have no sectors.
static Step refuse_sectors(Machine *machine) {
    machine->registers.ax = 0x0207; // unknown media
    registers_set_flag(&machine->registers, FLAG_CARRY, true);
    return STEP_DONE;
}

static Step refuse_command(Machine *machine) {
    dos_remark(machine->dos, "INT 2Eh cannot run a command: there is no DOS command interpreter");
    machine->registers.ax = 0xFFFF;
    return STEP_DONE;
}

// Nothing is resident, and an unchanged AL says so: to the checks for XMS, DPMI, Windows, SHARE, MSCDEX and the rest.
static Step multiplex(Machine *machine) {
    Registers *r = &machine->registers;
    if (r->ax == 0x4A01 || r->ax == 0x4A02) { // there is no room in the high memory area
        r->bx = 0;
        r->es = r->di = 0xFFFF;
    }
    return r->ax == 0x1680 ? pc_yield(machine) : STEP_DONE;
}

void dos_attach_services(Machine *machine) {
    static const struct {
        uint8_t vector;
        Service service;
    } services[] = {
        {0x17, dos_printer_service}, {0x20, end_program},    {DOS_VECTOR, serve},  {0x24, answer_critical_error},
        {0x25, refuse_sectors},      {0x26, refuse_sectors}, {0x27, end_resident}, {0x29, dos_fast_output},
        {0x2E, refuse_command},      {0x2F, multiplex},      {0x28, pc_yield}};
    for (size_t i = 0; i < COUNT_OF(services); i++) pc_attach(machine, services[i].vector, services[i].service);
    machine->dos->settings.transfer_area = far_make(PREFIX_SEGMENT, PSP_TAIL);
}
