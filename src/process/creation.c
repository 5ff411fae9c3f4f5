// Making a process. PROCESS_CREATE asks for one, an ordinary call makes its first frame, and that frame is then moved
// to a stack of its own.
#include "process/state.h"
#include "system/state.h"

Step builtin_process_create(Machine *machine) {
    if (!scheduler_sees_frames(machine)) return STEP_DECLINED;
    scheduler_of(machine)->request = (CreationRequest){.depth = machine->depth,
                                                       .how = (Creation)integer_argument(machine, 0),
                                                       .copies = far_argument(machine, 1),
                                                       .id = far_argument(machine, 2),
                                                       .stack_words = integer_argument(machine, 3),
                                                       .priority = (int16_t)integer_argument(machine, 4)};
    machine->pace.is_scheduled = true;
    return STEP_SWITCH;
}

static Process *unused_passport(Scheduler *scheduler) {
    uint32_t slot = 1;
    while (passport_at(scheduler, slot)->state != PROCESS_ABSENT) slot++;
    Process *process = scheduler->slots.items[slot];
    *process = (Process){.slot = slot,
                         .frames = process->frames,
                         .frame_capacity = process->frame_capacity,
                         .values = process->values,
                         .monitors = process->monitors,
                         .suspended = process->suspended};
    process->values.count = process->monitors.count = process->suspended.count = 0;
    return process;
}

// Where a parameter lies, in a frame of the routine.
static uint8_t *parameter_at(const Machine *machine, const Routine *routine, uint32_t bp, uint32_t place) {
    uint32_t linear = bp + routine_linkage_bytes(routine);
    while (++place < routine->parameters.size) linear += parameter_size(routine->parameters.bytes[place]);
    return machine->memory + linear;
}

static uint32_t size_of_copy(const Machine *machine, ArgumentCopy copy, const uint8_t *pointer) {
    if (copy.kind == COPY_STRING) return 1U + *machine_at(machine, far_at(pointer));
    // An open array's High lies below its pointer.
    return copy.kind == COPY_OPEN_ARRAY ? (uint16_t)(copy.size * (load_u16(pointer - 2) + 1U)) : copy.size;
}

// A value that came by address must not change before the process has looked at it. Returns the bytes that the copies
// take. With a child, it also makes them, at the top of its stack.
static uint32_t copy_arguments(Scheduler *scheduler, Stepper *stepper, const Frame *frame, const Process *child) {
    Machine *machine = scheduler->machine;
    const Routine *routine = &machine->image->routines[frame->at.routine];
    uint32_t taken = 0;
    for (uint32_t i = 0; scheduler->request.copies && i < routine->parameters.size; i++) {
        ArgumentCopy copy;
        machine_read(machine, far_add(scheduler->request.copies, i * sizeof copy), &copy, sizeof copy);
        if (!copy.size || copy.parameter >= routine->parameters.size) break;
        if (routine->parameters.bytes[copy.parameter] != PARAMETER_REF) break;
        uint8_t *pointer = parameter_at(machine, routine, frame->bp, copy.parameter);
        uint32_t size = size_of_copy(machine, copy, pointer);
        taken += (size + 1) & ~1U;
        if (!child) continue;
        if (taken > child->stack_size) break; // a string that overlaps the pointers has grown
        Far source = far_at(pointer), target = far_make(child->stack_segment, child->stack_size - taken);
        machine_read(machine, source, machine_at(machine, target), size);
        stepper_tell_of_hand_over(stepper, (HandOver){source, target, size, .is_variable = true});
        store_s32(pointer, (int32_t)target);
    }
    return taken;
}

// Moves the frame that the creator has just made to the child's stack, where its dynamic chain ends.
static bool move_frame(Scheduler *scheduler, Stepper *stepper, Process *child) {
    Machine *machine = scheduler->machine;
    Frame frame = *frames_top(machine);
    const Routine *routine = &machine->image->routines[frame.at.routine];
    uint32_t fixed = inspect_bytes_above_bp(routine);
    uint32_t top = copy_arguments(scheduler, stepper, &frame, NULL) + fixed;
    bool has_stack = stack_allocate(scheduler, stepper, child, frame.at.routine, top);
    if (has_stack) copy_arguments(scheduler, stepper, &frame, child);
    frames_pop(machine);
    if (!has_stack) return false;

    Far old_bp = far_make(machine->stack_segment, frame.bp - frames_running_base(machine));
    Far bp = far_make(child->stack_segment, child->stack_size - top);
    uint8_t *linkage = memcpy(machine_at(machine, bp), machine->memory + frame.bp, fixed);
    memset(linkage, 0, routine->flags & ROUTINE_FAR ? FAR_LINKAGE : SMALLEST_FRAME);
    stepper_tell_of_hand_over(stepper, (HandOver){old_bp, bp, fixed, .is_variable = false});
    child->frames[child->depth++] = (Frame){.at = frame.at, .bp = machine_linear(machine, bp)};
    for (uint32_t level = 1; level < routine->level; level++) child->display[level] = machine->display[level];
    if (routine->flags & ROUTINE_HAS_NESTED) child->display[routine->level] = bp;
    return true;
}

static bool descends_from(const Process *process, const Process *ancestor) {
    while (process && process != ancestor) process = process->parent;
    return process != NULL;
}

// The child can reach this address. Returns the frame that has it, if that is an ancestor's. Of all such frames the
// child holds the newest, which outlasts none of the others.
static Activation reach(Scheduler *scheduler, Process *child, Far address) {
    const Machine *machine = scheduler->machine;
    uint32_t linear = machine_linear(machine, address);
    Process *owner = process_owning(scheduler, linear);
    if (!owner || !descends_from(scheduler->running, owner)) return (Activation){0};
    Activation activation = process_activation(machine, owner);
    activation_find_owner(machine->image, &activation, linear); // the copies above the oldest frame count as its own
    bool is_newer = owner == child->holder ? activation.index >= child->holder_depth
                                           : !child->holder || descends_from(owner, child->holder);
    if (is_newer) {
        child->holder = owner;
        child->holder_depth = activation.index + 1;
    }
    return activation;
}

static void take_holds(Scheduler *scheduler, Process *child) {
    const Machine *machine = scheduler->machine;
    const Routine *routine = &machine->image->routines[child->frames[0].at.routine];
    if (child->is_of_cobegin) {
        child->holder = scheduler->running;
        child->holder_depth = machine->depth;
    }
    if (routine->level > 1) child->static_parent = reach(scheduler, child, child->display[routine->level - 1]);
    for (uint32_t place = 0; place < routine->parameters.size; place++)
        if (routine->parameters.bytes[place] == PARAMETER_REF)
            reach(scheduler, child, far_at(parameter_at(machine, routine, child->frames[0].bp, place)));
    if (child->holder && child->holder_depth > child->holder->held_depth)
        child->holder->held_depth = child->holder_depth;
}

bool process_create(Scheduler *scheduler, Stepper *stepper) {
    Machine *machine = scheduler->machine;
    const CreationRequest *request = &scheduler->request;
    Process *child = unused_passport(scheduler), *parent = scheduler->running;
    scheduler->request.depth = 0;
    if (!move_frame(scheduler, stepper, child)) return false;
    Position *at = &frames_top(machine)->at;
    at->pc = frames_statement_end(machine->image, *at).next;

    child->number = ++scheduler->last_number;
    child->parent = parent;
    child->priority = request->priority;
    child->is_of_cobegin = request->how == CREATE_BY_COBEGIN;
    take_holds(scheduler, child);
    child->state = PROCESS_NEW;
    stacks_reserve(scheduler);
    if (++scheduler->live == 2) scheduler_begin_company(scheduler);
    if (request->id) word_result(machine, request->id, child->number);
    if (child->is_of_cobegin) return true;
    scheduler->has_started = true;
    scheduler_make_ready(scheduler, child, AS_LAST);
    scheduler->gives_way |= scheduler->options->is_fifo && child->priority > parent->priority;
    return true;
}
