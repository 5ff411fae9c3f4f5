// What built-ins and machine code do to memory, which the stepper does not see.
#include "audit/state.h"
#include "machine/frames.h"
#include "system/file_record.h"

// A letter for each argument. What a built-in without a row is given the address of counts as set from then on.
//   -  not an address     f  a file        s  a string that is read       S  a string that is written
//   W  a word that is written, or nil      b, B  records that are read or written; their count, if any, comes next
static const char *const shapes[BUILTIN_COUNT] = {
    [BUILTIN_FREE_MEM] = "--",      [BUILTIN_RELEASE] = "-",       [BUILTIN_PARAM_STR] = "S-",
    [BUILTIN_STR_INT] = "--S-",     [BUILTIN_STR_REAL] = "---S-",  [BUILTIN_STR_EXTENDED] = "---S-",
    [BUILTIN_VAL_INT] = "sW",       [BUILTIN_VAL_REAL] = "sW",     [BUILTIN_VAL_EXTENDED] = "sW",
    [BUILTIN_TEXT_ASSIGN] = "fs",   [BUILTIN_FILE_ASSIGN] = "fs",  [BUILTIN_FILE_RENAME] = "fs",
    [BUILTIN_WRITE_STRING] = "fs-", [BUILTIN_READ_STRING] = "fS-", [BUILTIN_FILE_READ] = "fB",
    [BUILTIN_FILE_WRITE] = "fb",    [BUILTIN_BLOCK_READ] = "fB-W", [BUILTIN_BLOCK_WRITE] = "fb-W",
    [BUILTIN_CH_DIR] = "s",         [BUILTIN_MK_DIR] = "s",        [BUILTIN_RM_DIR] = "s",
    [BUILTIN_GET_DIR] = "-S-"};

// Of a transfer whose buffer is the second argument. After a BlockRead, it is what was really read.
static uint32_t transfer_size(const Audit *audit, const PendingCall *call, bool is_over) {
    const Machine *machine = audit->machine;
    Builtin builtin = (Builtin)call->instruction.operands[0];
    uint32_t records = builtin == BUILTIN_BLOCK_READ || builtin == BUILTIN_BLOCK_WRITE ? (uint16_t)call->values[2] : 1;
    if (is_over && builtin == BUILTIN_BLOCK_READ && call->values[3])
        records = (uint32_t)load_u16(machine_at(machine, (Far)call->values[3]));
    FileRecord file;
    machine_read(machine, (Far)call->values[0], &file, sizeof file);
    return file.mode == FM_IN_OUT ? (uint16_t)(records * file.size) : 0;
}

static void check_argument(Audit *audit, const PendingCall *call, int index, int letter) {
    const Shadow *pointer = &call->shadows[index];
    Far address = (Far)call->values[index];
    if (letter == 's' && audit_access(audit, pointer, address, 1U + *machine_at(audit->machine, address), ACCESS_READ))
        audit_string_is_set(audit, pointer->referent, address);
    if (letter == 'b') audit_access(audit, pointer, address, transfer_size(audit, call, false), ACCESS_READ);
    if (letter == 'f' && !audit_access(audit, pointer, address, 1, ACCESS_WRITE)) return;
    if (letter == 'f' || letter == '?') cells_trust(audit, address, pointer->referent);
}

void audit_before_call(Audit *audit, const PendingCall *call) {
    if (runs_machine_code(call->instruction.op)) {
        audit->epoch++;
        return;
    }
    Builtin builtin = (Builtin)call->instruction.operands[0];
    for (int i = 0; builtins[builtin].parameters[i]; i++)
        check_argument(audit, call, i, shapes[builtin] ? shapes[builtin][i] : '?');
    if (builtin == BUILTIN_FREE_MEM)
        allocations_free(audit, (Far)call->values[0], (uint16_t)call->values[1], call->shadows);
    if (builtin == BUILTIN_RELEASE) allocations_release(audit, (Far)call->values[0]);
}

// The tables are the only part of the data segment that is no variable.
static bool is_from_vmt(const Audit *audit, const Shadow *value) {
    return value->size && !value->source_referent && far_segment(value->source) == audit->image->data_segment;
}

void audit_after_call(Audit *audit, const PendingCall *call) {
    audit->thread->result = (Shadow){0};
    if (runs_machine_code(call->instruction.op)) {
        audit->epoch++;
        return;
    }
    Builtin builtin = (Builtin)call->instruction.operands[0];
    // The statement that made the call is the one to blame.
    Position *at = &frames_top(audit->machine)->at, next = *at;
    at->pc = call->pc;
    if (builtin == BUILTIN_GET_MEM && audit->machine->result.p)
        audit->thread->result.referent = allocations_add(audit, audit->machine->result.p, (uint16_t)call->values[0],
                                                         is_from_vmt(audit, call->shadows));
    for (int i = 0; shapes[builtin] && shapes[builtin][i]; i++) {
        Far address = (Far)call->values[i];
        char letter = shapes[builtin][i];
        uint32_t size = letter == 'S'              ? 1U + *machine_at(audit->machine, address)
                        : letter == 'B'            ? transfer_size(audit, call, true)
                        : letter == 'W' && address ? sizeof(uint16_t)
                                                   : 0;
        audit_access(audit, &call->shadows[i], address, size, ACCESS_WRITE);
        cells_set(audit, address, size);
    }
    *at = next;
}
