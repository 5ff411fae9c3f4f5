// The stepper's loop, and the instructions that have no function in src/ops.
#include "interp/fault.h"
#include "machine/frames.h"
#include "machine/planes.h"
#include "ops/real.h"
#include "pcode/integers.h"
#include "pcode/overlay_file.h"
#include "step/code.h"
#include "system/system.h"

// The running routine, with what each of its instructions needs at hand.
typedef struct {
    Stepper *stepper;
    Machine *machine;
    const Routine *routine;
    Frame *frame;
} Running;

static Running running_of(Stepper *stepper) {
    Machine *machine = stepper->machine;
    Frame *frame = frames_top(machine);
    return (Running){stepper, machine, &machine->image->routines[frame->at.routine], frame};
}

static Far local_address(const Running *running, int32_t offset) {
    const Machine *machine = running->machine;
    return far_make(machine->stack_segment, running->frame->bp - frames_running_base(machine) + (uint32_t)offset);
}

static Far global_address(const Running *running, int32_t offset) {
    return far_make(running->machine->image->data_segment, (uint32_t)offset);
}

static Far outer_address(const Running *running, const int32_t *operands) {
    return far_add(running->machine->display[operands[0]], (uint32_t)operands[1]);
}

// An overlay's constants move with it, and its stub says where to.
static Far constant_address(const Running *running, int32_t offset) {
    const Routine *routine = running->routine;
    if (!(routine->flags & ROUTINE_OVERLAID)) return far_add(routine->constants_address, (uint32_t)offset);
    int32_t segment = load_u16(machine_at(running->machine, overlay_load_segment_address(routine)));
    return far_make((uint32_t)segment, routine->overlay_address - routine->constants.size + (uint32_t)offset);
}

static int32_t stack_pointer_offset(const Running *running, const Stepped *stepped) {
    bool allocates = running->routine->flags & ROUTINE_ALLOCATES;
    return -(int32_t)(stepped->stack_depth + (allocates ? running->frame->allocated : 0));
}

// `popped` is the instruction's first operand on the expression stack.
OP bool find_access(const Running *running, const Stepped *stepped, Opcode op, const StackValue *popped,
                    MemoryAccess *access) {
    const int32_t *operands = stepped->instruction.operands;
    access->size = data_types[stepped->instruction.type].size;
    access->is_store =
        op != OP_LOAD_GLOBAL && op != OP_LOAD_LOCAL && op != OP_LOAD_OUTER && op != OP_LOAD && op != OP_LOAD_SET;
    switch (op) {
    case OP_LOAD_GLOBAL:
    case OP_STORE_GLOBAL: access->address = global_address(running, operands[0]); return true;
    case OP_LOAD_LOCAL:
    case OP_STORE_LOCAL: access->address = local_address(running, operands[0]); return true;
    case OP_LOAD_OUTER:
    case OP_STORE_OUTER: access->address = outer_address(running, operands); return true;
    case OP_LOAD:
    case OP_STORE: access->address = far_add((Far)popped->i, (uint32_t)operands[0]); return true;
    case OP_LOAD_SET:
    case OP_STORE_SET:
        access->address = (Far)popped->i;
        access->size = (uint32_t)operands[1];
        return true;
    case OP_ARG:
    case OP_ARG_REF:
        access->address = local_address(running, -(int32_t)stepped->depth_after);
        access->size = stepped->depth_after - stepped->arguments_depth;
        return true;
    default: return false;
    }
}

// As in the other engines, a scalar does not wrap round its segment, and a set does.
OP void load(Machine *machine, const Instruction *instruction, Opcode op, Far address, StackValue *value) {
    if (op == OP_LOAD_SET) {
        uint8_t bytes[sizeof(Set)];
        machine_read(machine, address, bytes, (uint32_t)instruction->operands[1]);
        value->s = set_load(bytes, (unsigned)instruction->operands[0], (unsigned)instruction->operands[1]);
        return;
    }
    uint8_t *at = machine_at(machine, address);
    if (op == OP_LOAD && UNLIKELY(machine_is_planar(machine, address)))
        planes_read(machine, address, at, data_types[instruction->type].size);
    switch (instruction->type) {
#define X(NAME, name, bytes, kind) \
    case DATA_##NAME: value->kind = load_##name(at); break;
        DATA_TYPES(X)
#undef X
    default: __builtin_unreachable();
    }
}

OP void store(Machine *machine, const Instruction *instruction, Opcode op, Far address, const StackValue *value) {
    if (op == OP_STORE_SET) {
        const uint8_t *bytes = (const uint8_t *)&value->s + instruction->operands[0];
        machine_write(machine, address, bytes, (uint32_t)instruction->operands[1]);
        return;
    }
    if (op == OP_STORE && machine_linear(machine, address) >= image_segment_base(machine->image, ROM_SEGMENT)) return;
    uint8_t *at = machine_at(machine, address);
    switch (op == OP_ARG_REF ? DATA_S32 : instruction->type) {
#define X(NAME, name, bytes, kind) \
    case DATA_##NAME: store_##name(at, value->kind); break;
        DATA_TYPES(X)
#undef X
    default: __builtin_unreachable();
    }
    if (op == OP_STORE && UNLIKELY(machine_is_planar(machine, address)))
        planes_write(machine, address, at, data_types[instruction->type].size);
}

// Returns false if the instruction is no load or store.
OP bool transfer(const Running *running, const Stepped *stepped, Opcode op, StackValue *popped) {
    MemoryAccess access;
    if (!find_access(running, stepped, op, popped, &access)) return false;
    const StepObserver *observer = &running->stepper->observer;
    if (access.is_store) store(running->machine, &stepped->instruction, op, access.address, &popped[stepped->pops - 1]);
    if (observer->on_access) observer->on_access(observer->context, stepped, access);
    if (!access.is_store) load(running->machine, &stepped->instruction, op, access.address, popped);
    return true;
}

static void value_to_machine(const StackValue *value, Value *target) {
    if (value->kind == 'i') target->i = value->i;
    if (value->kind == 'f') target->f = value->f;
    if (value->kind == 'x') target->x = value->x;
}

// Returns false after raising the error, unless OS-9's rules give the operation a result.
static bool recover(Machine *machine, const Stepped *stepped, FailedOperation *failure, StackValue *result) {
    if (!os9_forgive(machine, failure)) {
        fault_raise(machine, failure, stepped->instruction.operands[0], stepped[-1].instruction.op);
        return false;
    }
    if (stepped->pushes == 'i') result->i = (int32_t)failure->result;
    if (stepped->pushes == 'f') result->f = (double)failure->result;
    if (stepped->pushes == 'x') result->x = failure->result;
    return true;
}

static bool check(Machine *machine, const Stepped *stepped, StackValue *value) {
    const Instruction *instruction = &stepped->instruction;
    if (int_within(value->i, instruction->operands[0], instruction->operands[1])) return true;
    int error = instruction->op == OP_CHECK_OVERFLOW ? ERROR_ARITHMETIC_OVERFLOW : ERROR_RANGE;
    return recover(machine, stepped, &(FailedOperation){instruction->op, error, value->i, instruction->operands[1], 0},
                   value);
}

// Whether the routine could take so many more bytes of stack. If not, this sets the machine's error.
static bool has_room(const Running *running, uint32_t more) {
    const Frame *frame = running->frame;
    uint32_t least_room = running->stepper->routines[frame->at.routine].least_room;
    if (frame->bp >= frames_running_base(running->machine) + least_room + frame->allocated + more) return true;
    frames_overflow(running->machine, frame->at.routine, frame->bp - frame->allocated, more ? more : least_room);
    return false;
}

static bool enter(const Running *running, const Stepped *stepped) {
    running->frame->allocated = 0;
    if (!has_room(running, 0)) return false;
    if (running->stepper->observer.clears_frames)
        memset(running->machine->memory + running->frame->bp - stepped->stack_depth, 0, stepped->stack_depth);
    return true;
}

static bool allocate(const Running *running, const Stepped *stepped, int32_t bytes) {
    uint32_t size = stack_allocation_size(bytes);
    if (!has_room(running, size)) return false;
    running->frame->allocated += size;
    running->machine->result.p = local_address(running, stack_pointer_offset(running, stepped));
    return true;
}

static PauseReason call(const Running *running, const Stepped *stepped, const StackValue *popped) {
    Machine *machine = running->machine;
    bool is_direct = stepped->instruction.op == OP_CALL;
    int32_t number = is_direct ? stepped->instruction.operands[0] : frames_find_callee(machine, (Far)popped->i);
    if (number == NO_ROUTINE) return PAUSE_ERROR;
    const Routine *callee = &machine->image->routines[number];
    uint32_t bp = running->frame->bp, sp = bp + (uint32_t)stack_pointer_offset(running, stepped);
    if (running->routine->flags & ROUTINE_ALLOCATES) {
        uint32_t taken = stepped->arguments_depth - stepped->depth_after;
        sp -= taken;
        memmove(machine->memory + sp, machine->memory + bp - stepped->arguments_depth, taken);
    }
    frames_push(machine, (uint32_t)number, sp - (is_direct ? routine_linkage_bytes(callee) : FAR_LINKAGE));
    machine->is_at_closed_stub = machine->overlays && machine->closed_stubs[far_segment(callee->address)] &&
                                 (!is_direct || routine_calls_through_stub(running->routine, callee));
    return machine->is_at_closed_stub ? PAUSE_GUARD : PAUSE_POLL;
}

// Returns false if the built-in has more to do, or has left an I/O error.
OP bool call_builtin(const Running *running, const Stepped *stepped, const StackValue *popped, Step *step) {
    Machine *machine = running->machine;
    const StepObserver *observer = &running->stepper->observer;
    Builtin builtin = (Builtin)stepped->instruction.operands[0];
    for (int i = 0; i < stepped->pops; i++) value_to_machine(&popped[i], &machine->call.arguments[i]);
    machine->call.stage = 0;
    *step = observer->call_builtin ? observer->call_builtin(observer->context, builtin)
                                   : builtin_functions[builtin](machine);
    return *step == STEP_DONE &&
           (stepped->instruction.op != OP_BUILTIN_IO || !load_u16(machine_anchor(machine, ANCHOR_IN_OUT_RES)));
}

static const Stepped *choose(const Running *running, const Stepped *choice, int32_t value) {
    for (int32_t low = 0, high = choice->instruction.operands[1]; low < high;) {
        int32_t middle = (low + high) / 2;
        const CaseArm *arm = &choice->arms[middle];
        if (value < arm->low)
            high = middle;
        else if (value > arm->high)
            low = middle + 1;
        else
            return running->stepper->routines[running->frame->at.routine].at[arm->target];
    }
    return choice->target;
}

// Runs one instruction, and returns the next; or NULL, with the pause.
OP const Stepped *execute(const Running *running, const Stepped *stepped, StackValue *value, Pause *pause) {
    Machine *machine = running->machine;
    const Instruction *instruction = &stepped->instruction;
    const int32_t *operands = instruction->operands;
    const uint8_t *constants = running->routine->constants.bytes;
    FailedOperation failure;
    switch (instruction->op) {
    // These few are so common that each has a copy of the default case, with its opcode as a constant.
    case OP_LOAD_LOCAL: transfer(running, stepped, OP_LOAD_LOCAL, value); break;
    case OP_STORE_LOCAL: transfer(running, stepped, OP_STORE_LOCAL, value); break;
    case OP_LOAD_GLOBAL: transfer(running, stepped, OP_LOAD_GLOBAL, value); break;
    case OP_STORE_GLOBAL: transfer(running, stepped, OP_STORE_GLOBAL, value); break;
    case OP_ADD: value->i = int_add(value->i, value[1].i); break;
    case OP_EQ: value->i = int_eq(value->i, value[1].i); break;

    case OP_CONST: value->i = operands[0]; break;
    case OP_CONST_FLOAT: value->f = load_double(constants + operands[0]); break;
    case OP_CONST_EXTENDED: value->x = load_extended(constants + operands[0]); break;
    case OP_CONST_SET:
        value->s = operands[2] ? set_load(constants + operands[0], operands[1], operands[2]) : (Set){{0}};
        break;
    case OP_CONST_ADDR: value->i = (int32_t)constant_address(running, operands[0]); break;
    case OP_GLOBAL_ADDR: value->i = (int32_t)global_address(running, operands[0]); break;
    case OP_LOCAL_ADDR: value->i = (int32_t)local_address(running, operands[0]); break;
    case OP_OUTER_ADDR: value->i = (int32_t)outer_address(running, operands); break;
    case OP_DATA_ADDR: value->i = (int32_t)global_address(running, value->i); break;
    case OP_ROUTINE_ADDR: value->i = (int32_t)machine->image->routines[operands[0]].address; break;
    case OP_STACK_POINTER: value->i = (int32_t)local_address(running, stack_pointer_offset(running, stepped)); break;
    case OP_FIELD: value->i = int_far_add(value->i, operands[0]); break;
    case OP_INDEX: value->i = int_far_add(value->i, int_mul(int_sub(value[1].i, operands[0]), operands[2])); break;
    case OP_RESULT: memcpy(value, &machine->result, sizeof machine->result); break;
    case OP_CHECK_RANGE:
    case OP_CHECK_INDEX:
    case OP_CHECK_OVERFLOW: return check(machine, stepped, value) ? stepped + 1 : NULL;
    case OP_ENTER: return enter(running, stepped) ? stepped + 1 : NULL;
    case OP_ALLOCATE: return allocate(running, stepped, value->i) ? stepped + 1 : NULL;
    case OP_JUMP: return stepped->target;
    case OP_JUMP_IF: return value->i ? stepped->target : stepped + 1;
    case OP_JUMP_UNLESS: return value->i ? stepped + 1 : stepped->target;
    case OP_CASE: return choose(running, stepped, value->i);
    case OP_CALL:
    case OP_CALL_INDIRECT: pause->reason = call(running, stepped, value); return NULL;
    case OP_BUILTIN:
    case OP_BUILTIN_IO:
        if (call_builtin(running, stepped, value, &pause->step)) break;
        pause->reason = pause->step == STEP_SWITCH ? PAUSE_GUARD : PAUSE_BUILTIN;
        if (pause->step == STEP_SWITCH) running->frame->at.pc = instruction->next;
        return NULL;
    case OP_ASM:
    case OP_ASM_FUNCTION:
        pause->step = gate_enter(machine, stepped->machine_code, running->frame->bp, running->frame->allocated);
        if (pause->step == STEP_DONE) break;
        pause->reason = PAUSE_BUILTIN;
        return NULL;
    case OP_RETURN_VALUE: value_to_machine(value, &machine->result); // fall through
    case OP_RETURN: pause->reason = PAUSE_RETURN; return NULL;
    default:
        if (transfer(running, stepped, instruction->op, value)) break;
        if (opcodes[instruction->op].form == FORM_MEMORY)
            stepper_operate_on_memory(running->stepper, stepped, value);
        else if (!stepper_operate(instruction->op, value, &failure) && !recover(machine, stepped, &failure, value))
            return NULL;
    }
    return stepped + 1;
}

OP void announce(const Running *running, const Stepped *stepped, const ExpressionStack *stack) {
    const StepObserver *observer = &running->stepper->observer;
    Probe *probe = running->machine->probe;
    if (probe) probe_follow_step(probe, running->machine, running->frame, stepped->site);
    if (observer->on_instruction) observer->on_instruction(observer->context, stepped, stack);
}

Pause stepper_run(Stepper *stepper, ExpressionStack *stack, int64_t *budget) {
    const Running running = running_of(stepper);
    Pace *pace = &stepper->machine->pace;
    const bool is_watched = stepper->machine->probe || stepper->observer.on_instruction;
    Pause pause = {.reason = PAUSE_ERROR};
    for (const Stepped *stepped = stepper_upcoming(stepper, stack), *next; stepped; stepped = next) {
        if (UNLIKELY(is_watched)) announce(&running, stepped, stack);
        StackValue *value = &stack->values[stack->depth - stepped->pops];
        --*budget;
        pace->steps += stepped->is_boundary;
        next = execute(&running, stepped, value, &pause);
        if (!next) break;
        stack->pc = next->instruction.pc;
        if (stepped_ends_statement(stepped)) {
            stack->depth = 0;
            running.frame->at.pc = stack->pc;
            if (next <= stepped && (next->is_poll || quiet_turn_polls(&stepper->quiet_turns)))
                return (Pause){.reason = PAUSE_POLL};
        } else {
            value->kind = stepped->pushes;
            stack->depth += 1U - stepped->pops;
        }
        if (*budget <= 0 || next->is_stop || (next->is_boundary && pace->steps >= pace->limit))
            return (Pause){.reason = PAUSE_GUARD};
    }
    stack->depth = 0;
    return pause;
}

uint32_t stepper_stack_in_use(Stepper *stepper, const Frame *frame) {
    const Position at = frame->at;
    const Running running = {.routine = &stepper->machine->image->routines[at.routine], .frame = (Frame *)frame};
    if (!at.pc || (!stepper->routines[at.routine].at && !stepper_decode(stepper, at.routine))) return 0;
    return (uint32_t)-stack_pointer_offset(&running, stepper->routines[at.routine].at[at.pc]);
}

bool stepper_next_access(Stepper *stepper, const ExpressionStack *stack, MemoryAccess *access) {
    const Running running = running_of(stepper);
    const Stepped *stepped = stepper_upcoming(stepper, stack);
    return stepped && find_access(&running, stepped, stepped->instruction.op,
                                  &stack->values[stack->depth - stepped->pops], access);
}
