// Blocking and waking. A queue is made of the passports that wait, so its object is only a count in the block.
#include "process/state.h"

static uint32_t list_of(const Machine *machine, Far object) {
    return machine_linear(machine, object) / SEMAPHORE_BYTES % QUEUE_LISTS;
}

static Process *first_from(const Machine *machine, Process *process, Far object) {
    uint32_t linear = machine_linear(machine, object);
    while (process && machine_linear(machine, process->object) != linear) process = process->next;
    return process;
}

Process *queue_first(const Scheduler *scheduler, Far object) {
    return first_from(scheduler->machine, scheduler->queues[list_of(scheduler->machine, object)], object);
}

const Process *process_first_waiter(const Machine *machine, const Process *waiter) {
    return awaits_object(waiter->awaits) ? queue_first(machine->scheduler, waiter->object) : NULL;
}

const Process *process_next_waiter(const Machine *machine, const Process *waiter) {
    return first_from(machine, waiter->next, waiter->object);
}

void queue_insert(Scheduler *scheduler, Process *process) {
    Process **link = &scheduler->queues[list_of(scheduler->machine, process->object)];
    while (*link && (*link)->rank <= process->rank) link = &(*link)->next;
    process->next = *link;
    *link = process;
}

static Step stop_running(Scheduler *scheduler, ProcessState state) {
    Machine *machine = scheduler->machine;
    Process *process = scheduler->running;
    if (process->atomic_depth)
        return machine_error(machine, ERROR_SEMAPHORE, "an atomic routine would have to wait here");
    process->state = state;
    process->resume_pc = frames_top(machine)->at.pc;
    machine->pace.has_others = true;
    return STEP_SWITCH;
}

Step queue_block(Scheduler *scheduler, Awaits awaits, Far object, int32_t rank) {
    Process *process = scheduler->running;
    if (stop_running(scheduler, PROCESS_BLOCKED) == STEP_ERROR) return STEP_ERROR;
    process->awaits = awaits;
    process->object = object;
    process->rank = rank;
    if (awaits_object(awaits)) queue_insert(scheduler, process);
    return scheduler->live == 1 ? scheduler_raise_deadlock(scheduler) : STEP_SWITCH;
}

Step queue_sleep(Scheduler *scheduler, uint64_t wake_time) {
    Process *process = scheduler->running, **link = &scheduler->sleepers;
    if (stop_running(scheduler, PROCESS_ASLEEP) == STEP_ERROR) return STEP_ERROR;
    while (*link && (*link)->wake_time <= wake_time) link = &(*link)->next;
    process->wake_time = wake_time;
    process->next = *link;
    *link = process;
    return STEP_SWITCH;
}

void queue_wake(Scheduler *scheduler, Process *process, Precedence precedence) {
    if (process->state == PROCESS_ASLEEP || awaits_object(process->awaits)) {
        Process **link = process->state == PROCESS_ASLEEP
                             ? &scheduler->sleepers
                             : &scheduler->queues[list_of(scheduler->machine, process->object)];
        while (*link != process) link = &(*link)->next;
        *link = process->next;
    }
    process->awaits = AWAITS_NOTHING;
    process->frames[process->depth - 1].at.pc = process->resume_pc;
    scheduler_make_ready(scheduler, process, precedence);
}
