// The ends of processes, and waiting for them: at coend, at the return of a frame that they hold, and at the end of the
// main program.
#include "process/state.h"
#include "system/state.h"

static void update_held_depth(Scheduler *scheduler, Process *holder) {
    holder->held_depth = 0;
    ARRAY_EACH (slot, scheduler->slots)
        if (process_is_live(*slot) && (*slot)->holder == holder && (*slot)->holder_depth > holder->held_depth)
            holder->held_depth = (*slot)->holder_depth;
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
    stacks_reserve(scheduler);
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
    if (!process || process->state != PROCESS_BLOCKED || awaits_object(process->awaits) ||
        !is_satisfied(scheduler, process, process->awaits, process->depth))
        return;
    finish_join(scheduler, process, process->awaits, process->depth);
    queue_wake(scheduler, process, AS_LAST);
}

static void end_process(Scheduler *scheduler, Process *process) {
    process->state = PROCESS_DONE;
    scheduler->live--;
    if (process->holder) update_held_depth(scheduler, process->holder);
    if (!process->is_of_cobegin) {
        remove_process(scheduler, process);
        stacks_reserve(scheduler);
    }
    wake_if_satisfied(scheduler, process->holder);
    wake_if_satisfied(scheduler, scheduler_main(scheduler));
}

bool process_return_must_wait(const Machine *machine) {
    return machine->scheduler && machine->scheduler->running->held_depth >= machine->depth;
}

Pause scheduler_take_return(Machine *machine) {
    Scheduler *scheduler = machine->scheduler;
    Process *process = scheduler->running;
    if (process_return_must_wait(machine))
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
    stacks_reserve(scheduler);
    scheduler_begin_solitude(scheduler);
}
