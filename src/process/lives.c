// The making of processes, their ends, and waiting for them.
#include "base/bounds.h"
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

Process *process_owning(const Scheduler *scheduler, uint32_t linear) {
    ARRAY_EACH (slot, scheduler->slots) {
        uint32_t base = image_segment_base(scheduler->machine->image, (*slot)->stack_segment);
        if (process_is_live(*slot) && linear - base < (*slot)->stack_size) return *slot;
    }
    return NULL;
}

// A frame takes in its parameters. Above the oldest lie only the copies of its arguments.
static Activation activation_owning(const Machine *machine, const Process *owner, uint32_t linear) {
    Activation activation = process_activation(machine, owner);
    for (; activation.index; activation.index--) {
        const Frame *frame = &owner->frames[activation.index];
        const Routine *routine = &machine->image->routines[frame->at.routine];
        if (linear < frame->bp + routine_linkage_bytes(routine) + routine_parameter_bytes(routine)) break;
    }
    return activation;
}

static bool descends_from(const Process *process, const Process *ancestor) {
    while (process && process != ancestor) process = process->parent;
    return process != NULL;
}

// The child can reach this address. It holds the newest such frame, which outlasts none of the others.
static Activation reach(Scheduler *scheduler, Process *child, Far address) {
    uint32_t linear = machine_linear(scheduler->machine, address);
    Process *owner = process_owning(scheduler, linear);
    if (!owner || !descends_from(scheduler->running, owner)) return (Activation){0};
    Activation activation = activation_owning(scheduler->machine, owner, linear);
    if (owner == child->holder ? activation.index >= child->holder_depth
                               : !child->holder || descends_from(owner, child->holder)) {
        child->holder = owner;
        child->holder_depth = activation.index + 1;
    }
    return activation;
}

void process_note_holds(Scheduler *scheduler, Process *holder) {
    holder->held_depth = 0;
    ARRAY_EACH (slot, scheduler->slots)
        if (process_is_live(*slot) && (*slot)->holder == holder && (*slot)->holder_depth > holder->held_depth)
            holder->held_depth = (*slot)->holder_depth;
}

// Where a parameter lies, in a frame of the routine.
static uint8_t *parameter_at(const Machine *machine, const Routine *routine, uint32_t bp, uint32_t place) {
    uint32_t linear = bp + routine_linkage_bytes(routine);
    while (++place < routine->parameters.size) linear += parameter_size(routine->parameters.bytes[place]);
    return machine->memory + linear;
}

// Returns the bytes that the copies take. With a child, it also makes them, at the top of its stack.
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
        uint32_t size = copy.kind == COPY_STRING       ? 1U + *machine_at(machine, far_at(pointer))
                        : copy.kind == COPY_OPEN_ARRAY ? (uint16_t)(copy.size * (load_u16(pointer - 2) + 1U))
                                                       : copy.size;
        taken += (size + 1) & ~1U;
        if (!child) continue;
        if (taken > child->stack_size) break; // a string that overlaps the pointers has grown
        Far target = far_make(child->stack_segment, child->stack_size - taken);
        stepper_tell_of_entry(stepper, (MemoryAccess){far_at(pointer), size, false});
        machine_read(machine, far_at(pointer), machine_at(machine, target), size);
        store_s32(pointer, (int32_t)target);
    }
    return taken;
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

// Moves the frame that the creator has just made to the child's stack, where its dynamic chain ends.
static bool move_frame(Scheduler *scheduler, Stepper *stepper, Process *child) {
    Machine *machine = scheduler->machine;
    Frame frame = *frames_top(machine);
    const Routine *routine = &machine->image->routines[frame.at.routine];
    uint32_t fixed = routine_linkage_bytes(routine) + routine_parameter_bytes(routine);
    uint32_t top = copy_arguments(scheduler, stepper, &frame, NULL) + fixed;
    bool has_stack = stack_allocate(scheduler, stepper, child, frame.at.routine, top);
    if (has_stack) copy_arguments(scheduler, stepper, &frame, child);
    frames_pop(machine);
    if (!has_stack) return false;

    Far bp = far_make(child->stack_segment, child->stack_size - top);
    uint8_t *linkage = memcpy(machine_at(machine, bp), machine->memory + frame.bp, fixed);
    memset(linkage, 0, routine->flags & ROUTINE_FAR ? FAR_LINKAGE : SMALLEST_FRAME);
    child->frames[child->depth++] = (Frame){.at = frame.at, .bp = machine_linear(machine, bp)};
    for (uint32_t level = 1; level < routine->level; level++) child->display[level] = machine->display[level];
    if (routine->flags & ROUTINE_HAS_NESTED) child->display[routine->level] = bp;
    return true;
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
    stacks_update_heap_end(scheduler);
    if (++scheduler->live == 2) scheduler_begin_company(scheduler);
    if (request->id) word_result(machine, request->id, child->number);
    if (child->is_of_cobegin) return true;
    scheduler->has_started = true;
    scheduler_make_ready(scheduler, child, AS_LAST);
    scheduler->gives_way |= scheduler->options->is_fifo && child->priority > parent->priority;
    return true;
}

static bool is_of_cobegin_at(const Process *process, const Process *parent, uint32_t depth) {
    return process->state != PROCESS_ABSENT && process->is_of_cobegin && process->holder == parent &&
           process->holder_depth >= depth;
}

static bool is_satisfied(const Scheduler *scheduler, const Process *process, Awaits awaits, uint32_t depth) {
    if (awaits == AWAITS_ALL) return scheduler->live == 1;
    if (awaits == AWAITS_FRAME) return process->held_depth < depth;
    ARRAY_EACH (slot, scheduler->slots)
        if (is_of_cobegin_at(*slot, process, depth) && process_is_live(*slot)) return false;
    return awaits == AWAITS_COEND;
}

// Its children pass to its parent.
static void remove_process(Scheduler *scheduler, Process *process) {
    process->state = PROCESS_ABSENT;
    ARRAY_EACH (slot, scheduler->slots)
        if ((*slot)->parent == process) (*slot)->parent = process->parent;
}

static void finish_join(Scheduler *scheduler, const Process *process, Awaits awaits, uint32_t depth) {
    ARRAY_EACH (slot, scheduler->slots)
        if (is_of_cobegin_at(*slot, process, depth)) remove_process(scheduler, *slot);
    stacks_update_heap_end(scheduler);
    if (awaits == AWAITS_ALL) scheduler->has_started = false;
    if (scheduler->live == 1 && !scheduler->has_started) scheduler->last_number = 0;
}

static int compare_numbers(const void *a, const void *b) {
    uint32_t left = (*(Process *const *)a)->number, right = (*(Process *const *)b)->number;
    return (left > right) - (left < right);
}

// Any join starts the processes of the frame's cobegin, which Exit or goto may have left.
static Step join(Scheduler *scheduler, Awaits awaits) {
    Process *process = scheduler->running;
    uint32_t depth = scheduler->machine->depth;
    if (is_satisfied(scheduler, process, awaits, depth)) {
        finish_join(scheduler, process, awaits, depth);
        return STEP_DONE;
    }
    Step step = queue_block(scheduler, awaits, 0, 0);
    ARRAY(Process *) made = {0};
    ARRAY_EACH (slot, scheduler->slots)
        if (is_of_cobegin_at(*slot, process, depth) && (*slot)->state == PROCESS_NEW) ARRAY_PUSH(made, *slot);
    if (made.count) qsort(made.items, made.count, sizeof(Process *), compare_numbers);
    ARRAY_EACH (child, made) scheduler_make_ready(scheduler, *child, AS_LAST);
    ARRAY_FREE(made);
    return step;
}

Step builtin_process_coend(Machine *machine) {
    return machine->pace.is_scheduled ? join(machine->scheduler, AWAITS_COEND) : STEP_DONE;
}

Step builtin_process_join_all(Machine *machine) {
    return machine->pace.is_scheduled ? join(machine->scheduler, AWAITS_ALL) : STEP_DONE;
}

static void wake_if_satisfied(Scheduler *scheduler, Process *process) {
    if (!process || process->state != PROCESS_BLOCKED || process->awaits >= AWAITS_SEMAPHORE ||
        !is_satisfied(scheduler, process, process->awaits, process->depth))
        return;
    finish_join(scheduler, process, process->awaits, process->depth);
    queue_wake(scheduler, process, AS_LAST);
}

static void end_process(Scheduler *scheduler, Process *process) {
    process->state = PROCESS_DONE;
    scheduler->live--;
    if (process->holder) process_note_holds(scheduler, process->holder);
    if (!process->is_of_cobegin) {
        remove_process(scheduler, process);
        stacks_update_heap_end(scheduler);
    }
    wake_if_satisfied(scheduler, process->holder);
    wake_if_satisfied(scheduler, scheduler_main(scheduler));
}

Pause scheduler_take_return(Machine *machine) {
    Scheduler *scheduler = machine->scheduler;
    Process *process = scheduler->running;
    if (process->held_depth >= machine->depth)
        return (Pause){.reason = join(scheduler, AWAITS_FRAME) == STEP_ERROR ? PAUSE_ERROR : PAUSE_GUARD};
    if (machine->depth > 1 || !process->slot) return (Pause){.reason = PAUSE_RETURN};
    // Where another process could take over its slot and stack, a directed end is a step of its own.
    bool is_seen = scheduler->has_started || process->parent->slot;
    if (scheduler->is_directed && is_seen && !process->is_ending)
        process->is_ending = scheduler->gives_way = true;
    else
        end_process(scheduler, process);
    return (Pause){.reason = PAUSE_GUARD};
}

void scheduler_halt(Machine *machine) {
    Scheduler *scheduler = machine->scheduler;
    Process *program = scheduler_main(scheduler);
    scheduler->has_started |= scheduler->live > 1;
    ExpressionStack *ignored = alloc_zeroed(sizeof *ignored);
    passport_save(scheduler, ignored);
    passport_load(scheduler, program, ignored);
    free(ignored);
    ARRAY_EACH (slot, scheduler->slots) {
        Process *process = *slot;
        ARRAY_EACH (monitor, process->monitors) word_result(machine, *monitor, 0);
        process->monitors.count = process->held_depth = process->atomic_depth = 0;
        process->state = process == program ? PROCESS_RUNNING : PROCESS_ABSENT;
        process->awaits = AWAITS_NOTHING;
    }
    stacks_update_heap_end(scheduler);
    scheduler_begin_solitude(scheduler);
}
