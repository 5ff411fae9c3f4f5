// A *turn* is the steps that a process may take before the scheduler chooses again. Turns are counted here, as time.
#include "process/schedule.h"
#include "process/state.h"

// An atomic routine or a callback may overrun a turn, and a turn may end before its first boundary.
static uint64_t steps_used(const Scheduler *scheduler) {
    uint64_t used = scheduler->machine->pace.steps - scheduler->granted_at;
    if (scheduler->running->atomic_depth) used = scheduler->before_atomic.steps - scheduler->granted_at;
    if (!used) used = 1;
    return used < scheduler->granted ? used : scheduler->granted;
}

uint64_t scheduler_now(const Scheduler *scheduler) {
    return scheduler->ticks + (scheduler_steps_are_ticks(scheduler) ? steps_used(scheduler) : 0);
}

void turn_end(Scheduler *scheduler) {
    uint64_t used = steps_used(scheduler);
    scheduler->steps += used;
    scheduler->cpu->busy += used;
    scheduler->cpu->slice -= (uint32_t)used;
    scheduler->ticks += scheduler_steps_are_ticks(scheduler) ? used : 0;
    scheduler->granted = 0;
}

static void set_limit(Scheduler *scheduler, uint64_t limit) {
    (scheduler->running->atomic_depth ? &scheduler->before_atomic : &scheduler->machine->pace)->limit = limit;
}

void turn_grant(Scheduler *scheduler, uint64_t steps) {
    Pace *pace = &scheduler->machine->pace;
    uint64_t left = scheduler->max_steps - pace->steps;
    scheduler->granted_at = pace->steps;
    scheduler->granted = steps < left ? steps : left;
    pace->limit = pace->steps + scheduler->granted;
}

static bool replay_ends_alone(const Scheduler *scheduler) {
    const Schedule *schedule = scheduler->options->replay;
    return schedule && schedule->error && scheduler->is_directed && scheduler->replayed_moves == schedule->moves.count;
}

// Steps that the main program takes alone are not counted as time, because another engine may run them.
void scheduler_begin_solitude(Scheduler *scheduler) {
    turn_end(scheduler);
    scheduler->live = 1;
    scheduler->request.depth = scheduler->ready.count = scheduler->order_count = 0;
    scheduler->sleepers = NULL;
    scheduler->gives_way = false;
    memset(scheduler->queues, 0, sizeof scheduler->queues);
    for (uint32_t i = 0; i < scheduler->cpu_count; i++) scheduler->cpus[i].process = NULL;
    scheduler->machine->pace.has_others = false;
    scheduler->machine->pace.limit = scheduler->max_steps;
    scheduler->machine->pace.is_scheduled = scheduler->options->max_steps || scheduler->options->is_explored;
    if (!replay_ends_alone(scheduler)) return;
    scheduler->machine->pace.is_scheduled = true;
    turn_grant(scheduler, scheduler->options->replay->steps_alone);
}

void scheduler_begin_company(Scheduler *scheduler) {
    const Pace *pace = scheduler->running->atomic_depth ? &scheduler->before_atomic : &scheduler->machine->pace;
    scheduler->has_had_company = scheduler->machine->pace.has_others = true;
    scheduler->cpu = scheduler->cpus;
    scheduler->cpu->process = scheduler->running;
    scheduler->cpu->slice = 0;
    set_limit(scheduler, pace->steps);
}

void turn_direct(Scheduler *scheduler, Process *process, uint32_t wake_choice, Stepper *stepper,
                 ExpressionStack *stack) {
    if (scheduler->running->state == PROCESS_RUNNING) scheduler->running->state = PROCESS_READY;
    passport_switch(scheduler, process, stack);
    process->state = PROCESS_RUNNING;
    scheduler->gives_way = false;
    scheduler->wake_choice = wake_choice;
    scheduler->wake_choices = 1;
    turn_grant(scheduler, 1);
    // What leads up to a process's first boundary is a step too.
    if (!stepper_is_at_boundary(stepper, stack)) scheduler->machine->pace.steps++;
}

// A text driver, an interrupt procedure or what machine code calls is part of the step that led to it. An exit
// procedure is not, nor the routine that is given to ForEach.
static bool is_in_callback(const Machine *machine) {
    if (UNLIKELY(machine->gate) && gate_has_excursions(machine)) return true;
    uint32_t count = machine->suspended.count;
    while (count && machine->suspended.items[count - 1].builtin == BUILTIN_CALL_LOCAL) count--;
    return count && machine->suspended.items[count - 1].builtin != BUILTIN_HALT;
}

// The engine has moved on from the statement that made the process wait, but that is the one to be shown.
static void show_waiting_statement(Machine *machine, Process *process) {
    uint32_t *pc = &frames_top(machine)->at.pc, next = *pc;
    *pc = process->resume_pc;
    process->resume_pc = next;
    process->depth = machine->depth;
}

TurnState turn_review(Scheduler *scheduler, Stepper *stepper, const ExpressionStack *stack) {
    Machine *machine = scheduler->machine;
    Process *process = scheduler->running;
    if (UNLIKELY(scheduler->request.depth)) {
        bool has_made_frame = machine->depth == scheduler->request.depth + 1 && !frames_top(machine)->at.pc;
        if (!has_made_frame) return TURN_GOES_ON;
        if (!process_create(scheduler, stepper)) return TURN_HAS_FAILED;
    }
    if (process->state != PROCESS_RUNNING) {
        if (process_waits(process)) show_waiting_statement(machine, process);
        return TURN_IS_OVER;
    }
    if (scheduler->gives_way && !process->atomic_depth) return TURN_IS_OVER;
    if (machine->pace.steps < machine->pace.limit || !stepper_is_at_boundary(stepper, stack)) return TURN_GOES_ON;
    return machine->pace.steps >= scheduler->max_steps || !is_in_callback(machine) ? TURN_IS_OVER : TURN_GOES_ON;
}
