// Following the run, one instruction at a time: a shadow goes with each value through the expression stack.
#include <search.h>

#include "audit/state.h"
#include "base/bounds.h"
#include "engine/stepping.h"
#include "machine/frames.h"

static int compare_threads(const void *a, const void *b) {
    return (int)((const Thread *)a)->stack_segment - (int)((const Thread *)b)->stack_segment;
}

static void follow_switch(Audit *audit, uint32_t stack_segment) {
    Thread *fresh = alloc_zeroed(sizeof *fresh);
    fresh->stack_segment = stack_segment;
    audit->thread = *(Thread **)alloc_present(tsearch(fresh, &audit->threads, compare_threads));
    if (audit->thread != fresh) free(fresh);
}

static void thread_free(void *thread) {
    ARRAY_FREE(((Thread *)thread)->pointers);
    ARRAY_FREE(((Thread *)thread)->pending);
    free(thread);
}

static bool is_indirect(Opcode op) {
    return op == OP_LOAD || op == OP_STORE || op == OP_LOAD_SET || op == OP_STORE_SET;
}

static bool is_scalar_store(Opcode op) {
    return (op >= OP_STORE_GLOBAL && op <= OP_STORE) || op == OP_ARG || op == OP_ARG_REF;
}

// Whoever takes a pointer apart can reach its referent unseen, for instance by giving it to DOS.
static void note_half_of_pointer(Audit *audit, Far address) {
    for (uint32_t back = 0; back <= 2; back += 2) {
        Far pointer = far_add(address, -back);
        Owner referent = cells_referent(audit, pointer);
        if (referent) cells_trust(audit, far_at(machine_at(audit->machine, pointer)), referent);
    }
}

static void on_load(Audit *audit, const Instruction *instruction, MemoryAccess access) {
    const Shadow *pointer = is_indirect(instruction->op) ? audit->operands : &(Shadow){0};
    if (!audit_access(audit, pointer, access.address, access.size, ACCESS_READ)) return;
    Shadow *value = audit->pushed;
    *value = audit_load_shadow(audit, pointer->referent, access.address, access.size);
    if (access.size == sizeof(uint16_t)) note_half_of_pointer(audit, access.address);
    if (access.size != sizeof(Far) || instruction->type != DATA_S32 || instruction->op == OP_LOAD_SET) return;
    value->referent =
        far_at(machine_at(audit->machine, access.address)) ? cells_referent(audit, access.address) : REFERENT_NIL;
    ARRAY_PUSH(audit->thread->pointers, *value);
}

static void on_store(Audit *audit, const Instruction *instruction, MemoryAccess access) {
    bool has_pointer = is_indirect(instruction->op);
    const Shadow *value = &audit->operands[has_pointer];
    Far number = (Far)audit->values[has_pointer];
    if (has_pointer) audit_access(audit, audit->operands, access.address, access.size, ACCESS_WRITE);
    // A small record is copied as a number, with whatever it has that is unset.
    uint32_t copied = is_scalar_store(instruction->op) ? (uint32_t)least(value->size, access.size) : 0;
    cells_copy(audit, access.address, value->source, copied);
    cells_set(audit, far_add(access.address, copied), access.size - copied);
    if (access.size != sizeof(Far) || (instruction->op != OP_ARG_REF && instruction->type != DATA_S32)) {
        cells_trust(audit, number, value->referent);
    } else if (!value->unset_origin && (value->referent || !number)) {
        cells_store_pointer(audit, access.address, number, number ? value->referent : REFERENT_NIL);
        if (value->is_result && is_block(value->referent) && instruction->op != OP_ARG && instruction->op != OP_ARG_REF)
            allocations_learn_type(audit, value->referent, access.address, has_pointer ? audit->operands->referent : 0);
    }
}

// Of a string or block operation.
static void on_bytes(Audit *audit, Opcode op, MemoryAccess access) {
    bool is_second = !access.is_store && opcodes[op].pops[1] == 'R' && access.address == (Far)audit->values[1];
    const Shadow *pointer = &audit->operands[is_second];
    bool is_sound =
        audit_access(audit, pointer, access.address, access.size, access.is_store ? ACCESS_WRITE : ACCESS_READ);
    bool copies = op == OP_BLOCK_COPY || op == OP_STRING_STORE;
    if (access.is_store) {
        if (copies) cells_copy(audit, access.address, (Far)audit->values[1], access.size);
        if (op != OP_BLOCK_COPY) cells_set(audit, access.address, copies ? 1 : access.size);
    } else if (is_sound && (op == OP_STRING_COMPARE || op == OP_STRING_EQ)) {
        audit_string_is_set(audit, pointer->referent, access.address);
    } else if (is_sound && op != OP_BLOCK_COPY && op != OP_STRING_FROM_CHARS) {
        Shadow length = audit_load_shadow(audit, pointer->referent, access.address, 1);
        audit_is_set(audit, &length);
    }
}

static void on_access(void *context, const Instruction *instruction, MemoryAccess access) {
    Audit *audit = context;
    if (access.is_store && audit->thread->clearings)
        audit->thread->clearings--;
    else if (opcodes[instruction->op].form == FORM_MEMORY)
        on_bytes(audit, instruction->op, access);
    else
        (access.is_store ? on_store : on_load)(audit, instruction, access);
}

// Copying a structure is no use of its parts, however it is done.
static bool only_moves_structure(Audit *audit, const Shadow *value) {
    Buffer ignored = {0};
    Datum datum = audit_name_place(audit, value->source_referent, value->source, value->size, &ignored);
    buffer_free(&ignored);
    return !datum.type || datum.type->kind > TYPE_SET;
}

static void check_operands(Audit *audit, Opcode op, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Shadow *operand = &audit->operands[i];
        if (LIKELY(!operand->unset_origin) || op == OP_RETURN_VALUE) continue;
        if (is_scalar_store(op) && op != OP_ARG_REF && i == count - 1 && only_moves_structure(audit, operand)) continue;
        audit_is_set(audit, operand);
        // It is zero or rubbish, and that has been said.
        *operand = (Shadow){0};
    }
}

static Shadow address_of_variable(Audit *audit, Far base, const int32_t *offset_and_size) {
    Far address = far_add(base, (uint32_t)offset_and_size[0]);
    int32_t size = offset_and_size[1];
    Owner owner = cell_of(audit, address, 0)->owner;
    bool is_whole = size && cell_of(audit, address, (uint32_t)size - 1)->owner == owner;
    return (Shadow){.referent = is_whole ? owner : 0};
}

// An array of one or two elements that is reached through a pointer is the idiom for one of any length.
static Shadow address_of_element(const Audit *audit, const int32_t *operands, const Shadow *array) {
    enum { LONGEST_STAND_IN = 2 };
    Shadow element = {.referent = array->referent, .excursion = array->excursion};
    int32_t index = audit->values[1], low = operands[0], count = operands[1];
    bool is_stand_in = count <= LONGEST_STAND_IN && (count < LONGEST_STAND_IN || !is_variable(array->referent));
    if ((uint16_t)((uint32_t)index - (uint32_t)low) >= count && !is_stand_in && !array->excursion.count)
        element.excursion = (Excursion){(Far)audit->values[0], index, low, (uint32_t)count, (uint32_t)operands[2]};
    return element;
}

// The shadow of what an instruction will push. on_load gives a load its own.
static Shadow derive(Audit *audit, const Instruction *instruction, uint32_t pops) {
    const Shadow *first = audit->operands;
    const int32_t *operands = instruction->operands;
    switch (instruction->op) {
    case OP_GLOBAL_ADDR: return address_of_variable(audit, far_make(audit->image->data_segment, 0), operands);
    case OP_LOCAL_ADDR:
        return address_of_variable(audit, activation_base(audit->inspector, top_activation(audit)), operands);
    case OP_OUTER_ADDR: return address_of_variable(audit, audit->machine->display[operands[0]], operands + 1);
    case OP_FIELD:
    case OP_FAR_ADD: return (Shadow){.referent = first->referent, .excursion = first->excursion};
    case OP_INDEX: return address_of_element(audit, operands, first);
    case OP_RESULT:
        audit_is_set(audit, &audit->thread->result);
        return (Shadow){.referent = audit->thread->result.referent, .is_result = true};
    case OP_LOAD:
    case OP_LOAD_SET:
    case OP_EQ:
    case OP_NE:
    case OP_IS_ZERO: return (Shadow){0};
    default:
        for (uint32_t i = 0; i < pops && opcodes[instruction->op].form != FORM_MEMORY; i++)
            if (first[i].referent) cells_trust(audit, (Far)audit->values[i], first[i].referent);
        return (Shadow){0};
    }
}

static void start_call(Audit *audit, const Instruction *instruction) {
    PendingCall call = {*instruction, audit->machine->depth, .pc = frames_top(audit->machine)->at.pc};
    memcpy(call.values, audit->values, sizeof call.values);
    memcpy(call.shadows, audit->operands, sizeof call.shadows);
    audit_before_call(audit, &call);
    ARRAY_PUSH(audit->thread->pending, call);
}

// A built-in may call Pascal routines before it ends.
static void finish_calls(Audit *audit) {
    for (Thread *thread = audit->thread; thread->pending.count; thread->pending.count--) {
        const PendingCall *call = &thread->pending.items[thread->pending.count - 1];
        if (call->depth < audit->machine->depth) return;
        if (call->depth == audit->machine->depth) audit_after_call(audit, call);
    }
}

static bool is_builtin(Opcode op) {
    return op == OP_BUILTIN || op == OP_BUILTIN_IO;
}

// All but loads and stores is dealt with beforehand, since another process may be running afterwards.
static void prepare(Audit *audit, const Instruction *instruction, const ExpressionStack *stack) {
    Opcode op = instruction->op;
    Thread *thread = audit->thread;
    if (!stack->depth) {
        finish_calls(audit);
        thread->pointers.count = 0;
    }
    uint32_t pops = 0;
    for (const char *kinds = is_builtin(op) ? builtins[instruction->operands[0]].parameters : opcodes[op].pops;
         kinds[pops];)
        pops++;
    for (uint32_t i = 0; i < pops; i++) {
        audit->values[i] = stack->values[stack->depth - pops + i].i;
        audit->operands[i] = thread->shadows[stack->depth - pops + i];
    }
    check_operands(audit, op, pops);
    if (op == OP_ENTER) cells_enter(audit);
    if (is_builtin(op) || runs_machine_code(op)) start_call(audit, instruction);
    if (op == OP_RETURN || op == OP_RETURN_VALUE) {
        thread->result = (Shadow){0};
        if (pops) thread->result = (Shadow){audit->operands->referent, .unset_origin = audit->operands->unset_origin};
        cells_leave(audit, stepper_stack_in_use(audit->stepper, frames_top(audit->machine)));
    }
    audit->pushed = &thread->shadows[stack->depth - pops];
    if (opcodes[op].pushes != '-') *audit->pushed = derive(audit, instruction, pops);
}

static void follow(Audit *audit, Interp *interp) {
    Machine *machine = audit->machine;
    ExpressionStack stack = {0};
    for (bool goes_on = true; goes_on;) {
        uint32_t stack_segment = machine->stack_segment;
        if (!audit->thread || audit->thread->stack_segment != stack_segment) follow_switch(audit, stack_segment);
        const Instruction *instruction = stepper_next(audit->stepper, &stack);
        if (instruction) prepare(audit, instruction, &stack);
        int64_t budget = 1;
        goes_on = engine_step(machine, interp, audit->stepper, &stack, &budget);
    }
}

void audit_run(void *options, Machine *machine, Interp *interp) {
    Audit audit = {machine, machine->image, *(AuditOptions *)options, inspector_new(machine->image, machine),
                   .reported = json_object()};
    audit.stepper = stepper_new(machine, (StepObserver){&audit, .on_access = on_access});
    cells_start(&audit);
    follow(&audit, interp);
    audit_report_leaks(&audit);
    findings_summarize(&audit);
    if (audit.errors && !machine->exit_status) machine->exit_status = 1;
    tdestroy(audit.threads, thread_free);
    json_decref(audit.reported);
    ARRAY_FREE(audit.blocks);
    cells_free(&audit);
    stepper_free(audit.stepper);
    inspector_free(audit.inspector);
}
