// Following the run, one instruction at a time: a shadow goes with each value through the expression stack.
#include "audit/state.h"
#include "base/bounds.h"

const LoadedPointer *shadows_find_pointer(const Audit *audit, uint32_t pointers, Owner referent) {
    while (pointers--)
        if (audit->thread->pointers.items[pointers].referent == referent)
            return &audit->thread->pointers.items[pointers];
    return NULL;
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
    Shadow *value = audit->operands; // until then, it is the address's
    bool has_pointer = is_indirect(instruction->op);
    if (has_pointer && !audit_access(audit, value, access.address, access.size, ACCESS_READ)) {
        *value = (Shadow){0};
        return;
    }
    audit_load_shadow(audit, has_pointer ? value->referent : 0, access.address, access.size, value);
    if (access.size == sizeof(uint16_t)) note_half_of_pointer(audit, access.address);
    if (access.size != sizeof(Far) || instruction->type != DATA_S32 || instruction->op == OP_LOAD_SET) return;
    value->referent =
        far_at(machine_at(audit->machine, access.address)) ? cells_referent(audit, access.address) : REFERENT_NIL;
    ARRAY_PUSH(audit->thread->pointers, (LoadedPointer){value->referent, access.address, value->source_referent});
}

static void on_store(Audit *audit, const Instruction *instruction, MemoryAccess access) {
    bool has_pointer = is_indirect(instruction->op);
    const Shadow *value = &audit->operands[has_pointer];
    Far number = (Far)audit->values[has_pointer].i;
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
    bool is_second = !access.is_store && opcodes[op].pops[1] == 'R' && access.address == (Far)audit->values[1].i;
    const Shadow *pointer = &audit->operands[is_second];
    bool is_sound =
        audit_access(audit, pointer, access.address, access.size, access.is_store ? ACCESS_WRITE : ACCESS_READ);
    bool copies = op == OP_BLOCK_COPY || op == OP_STRING_STORE;
    if (access.is_store) {
        if (copies) cells_copy(audit, access.address, (Far)audit->values[1].i, access.size);
        if (op != OP_BLOCK_COPY) cells_set(audit, access.address, copies ? 1 : access.size);
    } else if (is_sound && (op == OP_STRING_COMPARE || op == OP_STRING_EQ)) {
        audit_string_is_set(audit, pointer->referent, access.address);
    } else if (is_sound && op != OP_BLOCK_COPY && op != OP_STRING_FROM_CHARS) {
        audit_bytes_are_set(audit, pointer->referent, access.address, 1); // its length
    }
}

void shadows_on_access(void *context, const Stepped *stepped, MemoryAccess access) {
    Audit *audit = context;
    const Instruction *instruction = &stepped->instruction;
    if (access.is_store && audit->thread->clearings)
        audit->thread->clearings--;
    else if (opcodes[instruction->op].form == FORM_MEMORY)
        on_bytes(audit, instruction->op, access);
    else if (access.is_store)
        on_store(audit, instruction, access);
    else
        on_load(audit, instruction, access);
}

void shadows_on_hand_over(void *context, HandOver hand_over) {
    cells_copy(context, hand_over.target, hand_over.source, hand_over.size);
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
static void note_index(const Audit *audit, const int32_t *operands, Shadow *array) {
    enum { LONGEST_STAND_IN = 2 };
    int32_t index = audit->values[1].i, low = operands[0], count = operands[1];
    bool is_stand_in = count <= LONGEST_STAND_IN && (count < LONGEST_STAND_IN || !is_variable(array->referent));
    if ((uint16_t)((uint32_t)index - (uint32_t)low) >= count && !is_stand_in && !array->excursion.count)
        array->excursion = (Excursion){(Far)audit->values[0].i, index, low, (uint32_t)count, (uint32_t)operands[2]};
}

// An address keeps its referent and its excursion when it moves, but is no longer the value that was loaded.
static void move_address(Shadow *address) {
    address->source = address->size = address->source_referent = address->unset_origin = 0;
    address->is_result = false;
}

// Arithmetic on a pointer leads where it cannot be followed.
static void trust_operands(Audit *audit, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (audit->operands[i].referent) cells_trust(audit, (Far)audit->values[i].i, audit->operands[i].referent);
}

// Makes the shadow of what an instruction will push.
static void derive(Audit *audit, const Stepped *stepped) {
    const int32_t *operands = stepped->instruction.operands;
    Shadow *result = audit->operands;
    switch (stepped->instruction.op) {
    case OP_LOAD_GLOBAL:
    case OP_LOAD_LOCAL:
    case OP_LOAD_OUTER:
    case OP_LOAD:
    case OP_LOAD_SET: break; // on_load does
    case OP_GLOBAL_ADDR: *result = address_of_variable(audit, far_make(audit->image->data_segment, 0), operands); break;
    case OP_LOCAL_ADDR:
        *result = address_of_variable(audit, activation_base(audit->inspector, top_activation(audit)), operands);
        break;
    case OP_OUTER_ADDR: *result = address_of_variable(audit, audit->machine->display[operands[0]], operands + 1); break;
    case OP_INDEX: note_index(audit, operands, result); // fall through
    case OP_FIELD:
    case OP_FAR_ADD: move_address(result); break;
    case OP_RESULT:
        audit_is_set(audit, &audit->thread->result);
        *result = (Shadow){.referent = audit->thread->result.referent, .is_result = true};
        break;
    case OP_EQ:
    case OP_NE:
    case OP_IS_ZERO: *result = (Shadow){0}; break;
    default:
        if (opcodes[stepped->instruction.op].form == FORM_MEMORY)
            audit->operands = memcpy(audit->kept, result, stepped->pops * sizeof *result); // for on_bytes
        else
            trust_operands(audit, stepped->pops);
        *result = (Shadow){0};
    }
}

static void on_return(Audit *audit, const Stepped *stepped) {
    if (process_return_must_wait(audit->machine)) return;
    Shadow *result = &audit->thread->result;
    *result = (Shadow){0};
    if (stepped->pops) *result = (Shadow){audit->operands->referent, .unset_origin = audit->operands->unset_origin};
    cells_leave(audit, stepper_stack_in_use(audit->stepper, frames_top(audit->machine)));
}

// All but loads and stores is dealt with beforehand, since another process may be running afterwards.
void shadows_on_instruction(void *context, const Stepped *stepped, const ExpressionStack *stack) {
    Audit *audit = context;
    Thread *thread = audit->thread;
    Opcode op = stepped->instruction.op;
    if (!stack->depth) {
        if (thread->pending.count) audit_finish_calls(audit);
        thread->pointers.count = 0;
    }
    audit->values = &stack->values[stack->depth - stepped->pops];
    audit->operands = &thread->shadows[stack->depth - stepped->pops];
    check_operands(audit, op, stepped->pops);
    if (!stepped_ends_statement(stepped))
        derive(audit, stepped);
    else if (op == OP_ENTER)
        cells_enter(audit);
    else if (stepped_returns(stepped))
        on_return(audit, stepped);
    else if (stepped_builtin(stepped) != BUILTIN_COUNT || runs_machine_code(op))
        audit_start_call(audit, stepped);
}
