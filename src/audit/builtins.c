// What built-ins and machine code do to memory, which the stepper does not see.
#include "audit/state.h"
#include "base/bounds.h"
#include "system/file_record.h"

// A letter for each argument. What a built-in without a row is given the address of counts as set from then on.
//   -  not an address                      f  a file, or something else whose bytes are the built-in's business
//   s  a string that is read               S  a string that is written
//   w  a word that is read                 W  a word that is written, or nil
//   b  records that are read               B  records that are written; for both, any count comes next
//   p  a PChar that is read, or nil
static const char *const shapes[BUILTIN_COUNT] = {[BUILTIN_FREE_MEM] = "--",       [BUILTIN_RELEASE] = "-",
                                                  [BUILTIN_PARAM_STR] = "S-",      [BUILTIN_STR_INT] = "--S-",
                                                  [BUILTIN_STR_REAL] = "---S-",    [BUILTIN_STR_EXTENDED] = "---S-",
                                                  [BUILTIN_VAL_INT] = "sW",        [BUILTIN_VAL_REAL] = "sW",
                                                  [BUILTIN_VAL_EXTENDED] = "sW",   [BUILTIN_TEXT_ASSIGN] = "fs",
                                                  [BUILTIN_FILE_ASSIGN] = "fs",    [BUILTIN_FILE_RENAME] = "fs",
                                                  [BUILTIN_WRITE_STRING] = "fs-",  [BUILTIN_READ_STRING] = "fS-",
                                                  [BUILTIN_FILE_READ] = "fB",      [BUILTIN_FILE_WRITE] = "fb",
                                                  [BUILTIN_BLOCK_READ] = "fB-W",   [BUILTIN_BLOCK_WRITE] = "fb-W",
                                                  [BUILTIN_CH_DIR] = "s",          [BUILTIN_MK_DIR] = "s",
                                                  [BUILTIN_RM_DIR] = "s",          [BUILTIN_GET_DIR] = "-S-",
                                                  [BUILTIN_WRITE_PCHAR] = "fp-",   [BUILTIN_STRING_FROM_PCHAR] = "Sp",
                                                  [BUILTIN_PCHAR_LENGTH] = "p-",   [BUILTIN_SEMAPHORE_SET] = "W--",
                                                  [BUILTIN_SEMAPHORE_WAIT] = "w",  [BUILTIN_SEMAPHORE_SIGNAL] = "w-",
                                                  [BUILTIN_CONDITION_WAIT] = "f-", [BUILTIN_CONDITION_SIGNAL] = "f",
                                                  [BUILTIN_CONDITION_EMPTY] = "f"};

// Of a transfer whose buffer is the second argument. After a BlockRead, it is what was really read.
static uint32_t transfer_size(const Audit *audit, const PendingCall *call, bool is_over) {
    const Machine *machine = audit->machine;
    Builtin builtin = call->builtin;
    uint32_t records = builtin == BUILTIN_BLOCK_READ || builtin == BUILTIN_BLOCK_WRITE ? (uint16_t)call->values[2] : 1;
    if (is_over && builtin == BUILTIN_BLOCK_READ && call->values[3])
        records = (uint32_t)load_u16(machine_at(machine, (Far)call->values[3]));
    FileRecord file;
    machine_read(machine, (Far)call->values[0], &file, sizeof file);
    return file.mode == FM_IN_OUT ? (uint16_t)(records * file.size) : 0;
}

// With its #0, unless the built-in stops before that.
static uint32_t pchar_size(const Audit *audit, const PendingCall *call, Far address) {
    uint32_t longest = call->builtin == BUILTIN_PCHAR_LENGTH        ? (uint16_t)call->values[1]
                       : call->builtin == BUILTIN_STRING_FROM_PCHAR ? STRING_SIZE - 1
                                                                    : SEGMENT_SIZE - 1;
    uint32_t length;
    pchar_length(audit->machine, address, longest, &length);
    return address ? (uint32_t)least(length + 1, longest) : 0;
}

static void check_argument(Audit *audit, const PendingCall *call, int index, int letter) {
    const Shadow *pointer = &call->shadows[index];
    Far address = (Far)call->values[index];
    switch (letter) {
    case 's':
        if (audit_access(audit, pointer, address, 1U + *machine_at(audit->machine, address), ACCESS_READ))
            audit_string_is_set(audit, pointer->referent, address);
        break;
    case 'w':
        if (audit_access(audit, pointer, address, sizeof(uint16_t), ACCESS_READ))
            audit_bytes_are_set(audit, pointer->referent, address, sizeof(uint16_t));
        break;
    case 'p': audit_access(audit, pointer, address, pchar_size(audit, call, address), ACCESS_READ); break;
    case 'b': audit_access(audit, pointer, address, transfer_size(audit, call, false), ACCESS_READ); break;
    case 'f':
        if (audit_access(audit, pointer, address, 1, ACCESS_WRITE)) cells_trust(audit, address, pointer->referent);
        break;
    default: break;
    }
}

static void before_builtin(Audit *audit, const PendingCall *call) {
    const char *shape = shapes[call->builtin];
    for (int i = 0; builtins[call->builtin].parameters[i]; i++) {
        if (shape)
            check_argument(audit, call, i, shape[i]);
        else
            cells_trust(audit, (Far)call->values[i], call->shadows[i].referent);
    }
    if (call->builtin == BUILTIN_FREE_MEM)
        allocations_free(audit, (Far)call->values[0], (uint16_t)call->values[1], call->shadows);
    if (call->builtin == BUILTIN_RELEASE) allocations_release(audit, (Far)call->values[0]);
}

void audit_start_call(Audit *audit, const Stepped *stepped) {
    PendingCall call = {stepped_builtin(stepped), audit->machine->depth, .pc = frames_top(audit->machine)->at.pc};
    for (uint32_t i = 0; i < stepped->pops; i++) {
        call.values[i] = audit->values[i].i;
        call.shadows[i] = audit->operands[i];
    }
    if (call.builtin == BUILTIN_COUNT)
        audit->epoch++;
    else
        before_builtin(audit, &call);
    ARRAY_PUSH(audit->thread->pending, call);
}

// The tables are the only part of the data segment that is no variable.
static bool is_from_vmt(const Audit *audit, const Shadow *value) {
    return value->size && !value->source_referent && far_segment(value->source) == audit->image->data_segment;
}

static uint32_t size_written(const Audit *audit, const PendingCall *call, Far address, char letter) {
    switch (letter) {
    case 'S': return 1U + *machine_at(audit->machine, address);
    case 'B': return transfer_size(audit, call, true);
    case 'W': return address ? sizeof(uint16_t) : 0;
    default: return 0;
    }
}

static void after_builtin(Audit *audit, const PendingCall *call) {
    // The statement that made the call is the one to blame.
    Position *at = &frames_top(audit->machine)->at, next = *at;
    at->pc = call->pc;
    if (call->builtin == BUILTIN_GET_MEM && audit->machine->result.p)
        audit->thread->result.referent = allocations_add(audit, audit->machine->result.p, (uint16_t)call->values[0],
                                                         is_from_vmt(audit, call->shadows));
    const char *shape = shapes[call->builtin];
    for (int i = 0; shape && shape[i]; i++) {
        Far address = (Far)call->values[i];
        uint32_t size = size_written(audit, call, address, shape[i]);
        audit_access(audit, &call->shadows[i], address, size, ACCESS_WRITE);
        cells_set(audit, address, size);
    }
    *at = next;
}

// A built-in may call Pascal routines before it ends.
void audit_finish_calls(Audit *audit) {
    for (Thread *thread = audit->thread; thread->pending.count; thread->pending.count--) {
        const PendingCall *call = &thread->pending.items[thread->pending.count - 1];
        if (call->depth < audit->machine->depth) return;
        if (call->depth > audit->machine->depth) continue; // its frame has gone
        thread->result = (Shadow){0};
        if (call->builtin == BUILTIN_COUNT)
            audit->epoch++;
        else
            after_builtin(audit, call);
    }
}
