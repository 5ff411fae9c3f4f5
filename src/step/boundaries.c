// Where the steps of a process begin: before each access to memory that another process could reach, each built-in that
// has to do with others, and each jump backwards. A Read or Write statement is one step. Stored schedules count these.
#include "step/code.h"

static bool is_transfer_item(Builtin builtin) {
    return builtin_is_within(builtin, BUILTIN_WRITE_CHAR, BUILTIN_WRITE_EXTENDED) ||
           builtin_is_within(builtin, BUILTIN_READ_CHAR, BUILTIN_READ_EXTENDED);
}

static bool is_transfer_end(Builtin builtin) {
    return builtin == BUILTIN_WRITE_LINE || builtin == BUILTIN_WRITE_END || builtin == BUILTIN_READ_LINE ||
           builtin == BUILTIN_READ_END;
}

static bool is_private_builtin(Builtin builtin) {
    return builtin == BUILTIN_ATOMIC_END || builtin == BUILTIN_IO_RESULT || builtin == BUILTIN_PROCESS_NUMBER ||
           builtin == BUILTIN_DYNAMIC_METHOD || builtin == BUILTIN_ASSERT_FAILED;
}

typedef struct {
    int32_t start, end;
} Part;

typedef ARRAY(Part) Parts;

static bool overlaps(const Parts *parts, int32_t start, int32_t size) {
    ARRAY_EACH (part, *parts)
        if (start < part->end && start + size > part->start) return true;
    return false;
}

// The parts of the frame that others may know of: what has its address taken, and the variables of a routine with
// nested ones.
static Parts exposed_parts(const Routine *routine, const Stepped *first, const Stepped *end) {
    Parts exposed = {0};
    if (routine->flags & ROUTINE_HAS_NESTED) {
        ARRAY_PUSH(exposed, (Part){INT32_MIN, INT32_MAX});
        return exposed;
    }
    for (const Stepped *stepped = first; stepped < end; stepped++) {
        const int32_t *operands = stepped->instruction.operands;
        if (stepped->instruction.op == OP_LOCAL_ADDR)
            ARRAY_PUSH(exposed, (Part){operands[0], operands[0] + operands[1]});
    }
    return exposed;
}

static bool is_shared(const Stepped *stepped, const Parts *exposed) {
    const Instruction *instruction = &stepped->instruction;
    switch (instruction->op) {
    case OP_LOAD_LOCAL:
    case OP_STORE_LOCAL: return overlaps(exposed, instruction->operands[0], data_types[instruction->type].size);
    case OP_LOAD_GLOBAL:
    case OP_STORE_GLOBAL:
    case OP_LOAD_OUTER:
    case OP_STORE_OUTER:
    case OP_LOAD:
    case OP_STORE:
    case OP_LOAD_SET:
    case OP_STORE_SET: return true;
    case OP_BUILTIN:
    case OP_BUILTIN_IO: return !is_private_builtin(stepped_builtin(stepped));
    default: return opcodes[instruction->op].form == FORM_MEMORY || runs_machine_code(instruction->op);
    }
}

static bool leaves(const Stepped *stepped, const Stepped *head, const Stepped *last) {
    return stepped->target && (stepped->target < head || stepped->target > last);
}

static void mark_loop(Stepped *jump) {
    jump->is_loop_end = true;
    jump->is_endless = jump->instruction.op == OP_JUMP;
    for (const Stepped *inside = jump->target; inside < jump; inside++)
        if (leaves(inside, jump->target, jump)) jump->is_endless = false;
}

// An overlay's constants may move while another process runs, so no step ends with such an address in hand.
static bool holds_movable_address(const Routine *routine, const Stepped *first, const Stepped *last) {
    for (; (routine->flags & ROUTINE_OVERLAID) && first < last; first++)
        if (first->instruction.op == OP_CONST_ADDR) return true;
    return false;
}

void stepper_mark_boundaries(const Routine *routine, Stepped *first, Stepped *end) {
    Parts exposed = exposed_parts(routine, first, end);
    bool is_in_transfer = false;
    for (Stepped *start = first, *last = first; start < end; start = ++last) {
        while (!stepped_ends_statement(last)) last++;
        Builtin builtin = stepped_builtin(last);
        bool is_transfer = is_transfer_item(builtin) || is_transfer_end(builtin);
        bool is_one_step = is_transfer || holds_movable_address(routine, start, last);
        bool needs_result = false;
        if (last->target && last->target <= last) mark_loop(last);
        for (Stepped *stepped = last + 1; stepped-- > start;) {
            needs_result |= stepped->instruction.op == OP_RESULT;
            stepped->needs_result = needs_result;
            stepped->is_shared = is_shared(stepped, &exposed);
            stepped->is_boundary = !is_in_transfer && (is_one_step ? stepped == start : stepped->is_shared);
        }
        last->is_boundary |= last->is_loop_end;
        if (is_transfer) is_in_transfer = !is_transfer_end(builtin);
    }
    ARRAY_FREE(exposed);
}
