// The scheduler from its start to its end, and what it does between two turns: it dispatches, or follows a stored
// schedule, or stops the run.
#include <inttypes.h>

#include "base/bounds.h"
#include "process/schedule.h"
#include "process/state.h"
#include "system/state.h"

Scheduler *scheduler_new(Machine *machine) {
    const ScheduleOptions *options = machine->scheduling;
    const Image *image = machine->image;
    Scheduler *scheduler = machine->scheduler = alloc_zeroed(sizeof *scheduler);
    scheduler->machine = machine;
    scheduler->options = options;
    scheduler->is_directed = options->is_explored || options->replay;
    scheduler->in_out_res = machine_anchor(machine, ANCHOR_IN_OUT_RES);
    scheduler->random = (uint64_t)(options->has_seed ? options->seed : DEFAULT_SEED);
    scheduler->max_steps = options->max_steps ? options->max_steps : UINT64_MAX;
    scheduler->cpu_count = options->cpus ? options->cpus : 1;
    scheduler->cpu = scheduler->cpus = alloc_zeroed(scheduler->cpu_count * sizeof(Cpu));
    scheduler->order = alloc_zeroed(scheduler->cpu_count * sizeof(Cpu *));
    for (uint32_t i = 0; i < image->routine_count; i++)
        scheduler->levels = (uint32_t)most(scheduler->levels, image->routines[i].level + 1);

    Process *program = scheduler->running = passport_at(scheduler, 0);
    program->state = PROCESS_RUNNING;
    program->priority = DEFAULT_PRIORITY;
    program->stack_segment = machine->stack_segment;
    program->stack_size = machine->stack_size;
    program->frames = machine->frames;
    program->frame_capacity = MAX_FRAMES;
    scheduler->live = 1;
    return scheduler;
}

void scheduler_start(Machine *machine, const ScheduleOptions *options) {
    machine->scheduling = options;
    if (options->max_steps || options->is_explored || options->replay) scheduler_begin_solitude(scheduler_of(machine));
}

static void report_statistics(Scheduler *scheduler) {
    Buffer report = {0};
    buffer_printf(&report, "Scheduler: %" PRIu64 " ticks, %" PRIu64 " steps, %" PRIu64 " switches\n", scheduler->ticks,
                  scheduler->steps, scheduler->switches);
    for (uint32_t i = 0; i < scheduler->cpu_count; i++)
        buffer_printf(&report, "  processor %u: %.1f%% busy\n", i + 1,
                      scheduler->ticks ? 100.0 * (double)scheduler->cpus[i].busy / (double)scheduler->ticks : 0.0);
    system_write_report(scheduler->machine, &report);
    buffer_free(&report);
}

void scheduler_stop(Machine *machine) {
    if (machine->scheduling->wants_statistics) report_statistics(scheduler_of(machine));
    Scheduler *scheduler = machine->scheduler;
    if (!scheduler) return;
    passports_free(scheduler);
    ARRAY_FREE(scheduler->ready);
    free(scheduler->stack_needs);
    free(scheduler->order);
    free(scheduler->cpus);
    free(scheduler);
    machine->scheduler = NULL;
}

Step scheduler_raise_deadlock(Scheduler *scheduler) {
    if (scheduler->live == 1)
        return machine_error(scheduler->machine, ERROR_DEADLOCK,
                             "the main program waits, and is the only process left");
    return machine_error(scheduler->machine, ERROR_DEADLOCK, "all %u processes wait, and none can go on",
                         scheduler->live);
}

// The run goes on at random once its schedule is used up.
static void stop_replaying(Scheduler *scheduler) {
    scheduler->cpu->process = NULL;
    ARRAY_EACH (slot, scheduler->slots)
        if (process_can_run(*slot)) scheduler_make_ready(scheduler, *slot, AS_LAST);
}

static Step replay(Scheduler *scheduler, Stepper *stepper, ExpressionStack *stack) {
    const Schedule *schedule = scheduler->options->replay;
    scheduler->ready.count = 0;
    if (scheduler->replayed_moves == schedule->moves.count) {
        scheduler->is_directed = false;
        if (schedule->error) return machine_error(scheduler->machine, schedule->error, "%s", schedule->error_text);
        stop_replaying(scheduler);
        return scheduler_dispatch(scheduler, stack) ? STEP_DONE : scheduler_raise_deadlock(scheduler);
    }
    const ScheduledMove *move = &schedule->moves.items[scheduler->replayed_moves];
    if (++scheduler->replayed_steps == move->steps) {
        scheduler->replayed_steps = 0;
        scheduler->replayed_moves++;
    }
    ARRAY_EACH (slot, scheduler->slots) {
        if ((*slot)->number != move->process || !process_can_run(*slot)) continue;
        turn_direct(scheduler, *slot, move->wake_choice, stepper, stack);
        return STEP_DONE;
    }
    return machine_error(scheduler->machine, ERROR_REPLAY, "the schedule gives a step to process %u, which cannot run",
                         move->process);
}

// The error is blamed on the main program if the process that ran last has ended.
void scheduler_prepare_error(Scheduler *scheduler, ExpressionStack *stack) {
    if (!process_is_live(scheduler->running)) passport_switch(scheduler, scheduler_main(scheduler), stack);
}

static Step begin_next_turn(Scheduler *scheduler, Stepper *stepper, ExpressionStack *stack) {
    Machine *machine = scheduler->machine;
    if (UNLIKELY(machine->pace.steps >= scheduler->max_steps))
        return machine_error(machine, ERROR_STEP_LIMIT,
                             "the run has taken the %" PRIu64 " steps that --max-steps allows", scheduler->max_steps);
    if (UNLIKELY(scheduler->live == 1) && machine->pace.has_others && process_can_run(scheduler_main(scheduler))) {
        passport_switch(scheduler, scheduler_main(scheduler), stack);
        scheduler->running->state = PROCESS_RUNNING;
        scheduler_begin_solitude(scheduler);
        return STEP_DONE;
    }
    if (UNLIKELY(scheduler->is_directed)) return replay(scheduler, stepper, stack);
    return scheduler_dispatch(scheduler, stack) ? STEP_DONE : scheduler_raise_deadlock(scheduler);
}

bool scheduler_proceed(Machine *machine, Stepper *stepper, ExpressionStack *stack) {
    Scheduler *scheduler = machine->scheduler;
    TurnState turn = turn_review(scheduler, stepper, stack);
    if (turn != TURN_IS_OVER) return turn == TURN_GOES_ON;
    turn_end(scheduler);
    if (LIKELY(begin_next_turn(scheduler, stepper, stack) == STEP_DONE)) return true;
    scheduler_prepare_error(scheduler, stack);
    return false;
}
