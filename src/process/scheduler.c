// Choosing the process that runs next: at random, by priority and arrival, or as a stored schedule says.
#include <inttypes.h>

#include "base/bounds.h"
#include "process/schedule.h"
#include "process/state.h"
#include "system/state.h"

enum { LONGEST_SLICE = 8 };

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

// SplitMix64.
uint32_t scheduler_random(Scheduler *scheduler, uint32_t bound) {
    uint64_t bits = scheduler->random += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)(((bits ^ bits >> 31) >> 32) * bound >> 32);
}

// An atomic routine or a callback may overrun a turn, and a turn may end before its first boundary.
static uint64_t steps_used(const Scheduler *scheduler) {
    uint64_t used = scheduler->machine->pace.steps - scheduler->granted_at;
    if (scheduler->running->atomic_depth) used = scheduler->before_atomic.steps - scheduler->granted_at;
    return used > scheduler->granted || !scheduler->granted ? scheduler->granted : used ? used : 1;
}

static bool steps_are_ticks(const Scheduler *scheduler) {
    return scheduler->cpu_count == 1 && !scheduler->is_directed;
}

uint64_t scheduler_now(const Scheduler *scheduler) {
    return scheduler->ticks + (steps_are_ticks(scheduler) ? steps_used(scheduler) : 0);
}

static void end_turn(Scheduler *scheduler) {
    uint64_t used = steps_used(scheduler);
    scheduler->steps += used;
    scheduler->cpu->busy += used;
    scheduler->cpu->slice -= (uint32_t)used;
    scheduler->ticks += steps_are_ticks(scheduler) ? used : 0;
    scheduler->granted = 0;
}

static void set_limit(Scheduler *scheduler, uint64_t limit) {
    (scheduler->running->atomic_depth ? &scheduler->before_atomic : &scheduler->machine->pace)->limit = limit;
}

static void grant(Scheduler *scheduler, uint64_t steps) {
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
    end_turn(scheduler);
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
    grant(scheduler, scheduler->options->replay->steps_alone);
}

void scheduler_begin_company(Scheduler *scheduler) {
    const Pace *pace = scheduler->running->atomic_depth ? &scheduler->before_atomic : &scheduler->machine->pace;
    scheduler->has_had_company = scheduler->machine->pace.has_others = true;
    scheduler->cpu = scheduler->cpus;
    scheduler->cpu->process = scheduler->running;
    scheduler->cpu->slice = 0;
    set_limit(scheduler, pace->steps);
}

void scheduler_make_ready(Scheduler *scheduler, Process *process, Precedence precedence) {
    process->state = PROCESS_READY;
    ARRAY_PUSH(scheduler->ready, process);
    if (!scheduler->options->is_fifo) return;
    Process **place = &scheduler->ready.items[scheduler->ready.count - 1];
    for (; place > scheduler->ready.items && place[-1]->priority >= process->priority + (precedence == AS_FIRST);
         place--)
        *place = place[-1];
    *place = process;
}

static void switch_to(Scheduler *scheduler, Process *process, ExpressionStack *stack) {
    if (process == scheduler->running) return;
    passport_save(scheduler, stack);
    passport_load(scheduler, process, stack);
    scheduler->switches++;
}

void scheduler_direct(Scheduler *scheduler, Process *process, uint32_t wake_choice, Stepper *stepper,
                      ExpressionStack *stack) {
    if (scheduler->running->state == PROCESS_RUNNING) scheduler->running->state = PROCESS_READY;
    switch_to(scheduler, process, stack);
    process->state = PROCESS_RUNNING;
    scheduler->gives_way = false;
    scheduler->wake_choice = wake_choice;
    scheduler->wake_choices = 1;
    grant(scheduler, 1);
    if (!stepper_is_at_boundary(stepper, stack)) scheduler->machine->pace.steps++;
}

// A text driver, an interrupt procedure or what machine code calls is part of the step that led to it. An exit
// procedure is not.
static bool is_in_callback(const Machine *machine) {
    if (UNLIKELY(machine->gate) && gate_has_excursions(machine)) return true;
    return machine->suspended.count && machine->suspended.items[machine->suspended.count - 1].builtin != BUILTIN_HALT;
}

bool scheduler_turn_is_over(Scheduler *scheduler, Stepper *stepper, const ExpressionStack *stack, bool *has_failed) {
    Machine *machine = scheduler->machine;
    Process *process = scheduler->running;
    if (UNLIKELY(scheduler->request.depth)) {
        if (machine->depth != scheduler->request.depth + 1 || frames_top(machine)->at.pc) return false;
        *has_failed = !process_create(scheduler, stepper);
        if (*has_failed) return true;
    }
    if (process->state != PROCESS_RUNNING) {
        if (!process_waits(process)) return true;
        uint32_t *pc = &frames_top(machine)->at.pc, next = *pc;
        *pc = process->resume_pc;
        process->resume_pc = next;
        process->depth = machine->depth;
        return true;
    }
    if (scheduler->gives_way && !process->atomic_depth) return true;
    if (machine->pace.steps < machine->pace.limit || !stepper_is_at_boundary(stepper, stack)) return false;
    return machine->pace.steps >= scheduler->max_steps || !is_in_callback(machine);
}

Step scheduler_raise_deadlock(Scheduler *scheduler) {
    if (scheduler->live == 1)
        return machine_error(scheduler->machine, ERROR_DEADLOCK,
                             "the main program waits, and is the only process left");
    return machine_error(scheduler->machine, ERROR_DEADLOCK, "all %u processes wait, and none can go on",
                         scheduler->live);
}

static bool is_outranked(const Scheduler *scheduler, const Process *process) {
    return scheduler->options->is_fifo && scheduler->ready.count &&
           scheduler->ready.items[scheduler->ready.count - 1]->priority > process->priority;
}

static void occupy(Scheduler *scheduler, Cpu *cpu) {
    Process **last = &scheduler->ready.items[--scheduler->ready.count], **chosen = last;
    if (!scheduler->options->is_fifo) {
        uint32_t draw = scheduler_random(scheduler, (scheduler->ready.count + 1) * LONGEST_SLICE);
        chosen = &scheduler->ready.items[draw / LONGEST_SLICE];
        cpu->slice = draw % LONGEST_SLICE + 1;
    }
    cpu->process = *chosen;
    cpu->process->state = PROCESS_RUNNING;
    *chosen = *last;
}

// Gives the idle processors work, and puts those that have some in a random order. Returns false if none has.
static bool begin_tick(Scheduler *scheduler) {
    while (scheduler->sleepers && scheduler->sleepers->wake_time <= scheduler->ticks)
        queue_wake(scheduler, scheduler->sleepers, AS_LAST);
    Cpu *end = scheduler->cpus + scheduler->cpu_count;
    for (Cpu *cpu = scheduler->cpus; cpu < end; cpu++)
        if (!cpu->process && scheduler->ready.count) occupy(scheduler, cpu);
    for (Cpu *cpu = scheduler->cpus; cpu < end; cpu++) {
        if (!cpu->process) continue;
        if (is_outranked(scheduler, cpu->process)) {
            scheduler_make_ready(scheduler, cpu->process, AS_LAST);
            occupy(scheduler, cpu);
        }
        uint32_t count = scheduler->order_count++, place = count ? scheduler_random(scheduler, count + 1) : 0;
        scheduler->order[count] = scheduler->order[place];
        scheduler->order[place] = cpu;
    }
    scheduler->ticks += scheduler->order_count && !steps_are_ticks(scheduler);
    return scheduler->order_count;
}

// A lone processor takes as many ticks at once as nothing can interrupt.
static uint64_t steps_for(const Scheduler *scheduler) {
    if (scheduler->cpu_count > 1) return 1;
    uint64_t steps = scheduler->options->is_fifo ? UINT64_MAX : scheduler->cpu->slice;
    uint64_t quiet = scheduler->sleepers ? scheduler->sleepers->wake_time - scheduler->ticks : UINT64_MAX;
    return quiet < steps ? quiet : steps;
}

static bool dispatch(Scheduler *scheduler, ExpressionStack *stack) {
    Process *process = scheduler->running;
    if (process->state != PROCESS_RUNNING) {
        scheduler->cpu->process = NULL;
    } else if (scheduler->gives_way || (!scheduler->cpu->slice && !scheduler->options->is_fifo)) {
        scheduler_make_ready(scheduler, process, AS_LAST);
        scheduler->cpu->process = NULL;
    }
    scheduler->gives_way = false;
    while (!scheduler->order_count && !begin_tick(scheduler)) {
        if (!scheduler->sleepers) return false;
        scheduler->ticks = scheduler->sleepers->wake_time;
    }
    scheduler->cpu = scheduler->order[--scheduler->order_count];
    switch_to(scheduler, scheduler->cpu->process, stack);
    grant(scheduler, steps_for(scheduler));
    return true;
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
        return dispatch(scheduler, stack) ? STEP_DONE : scheduler_raise_deadlock(scheduler);
    }
    const ScheduledMove *move = &schedule->moves.items[scheduler->replayed_moves];
    if (++scheduler->replayed_steps == move->steps) {
        scheduler->replayed_steps = 0;
        scheduler->replayed_moves++;
    }
    ARRAY_EACH (slot, scheduler->slots) {
        if ((*slot)->number != move->process || !process_can_run(*slot)) continue;
        scheduler_direct(scheduler, *slot, move->wake_choice, stepper, stack);
        return STEP_DONE;
    }
    return machine_error(scheduler->machine, ERROR_REPLAY, "the schedule gives a step to process %u, which cannot run",
                         move->process);
}

// The error is blamed on the main program if the process that ran last has ended.
bool scheduler_prepare_error(Scheduler *scheduler, ExpressionStack *stack) {
    if (!process_is_live(scheduler->running)) switch_to(scheduler, scheduler_main(scheduler), stack);
    return false;
}

bool scheduler_proceed(Machine *machine, Stepper *stepper, ExpressionStack *stack) {
    Scheduler *scheduler = machine->scheduler;
    bool has_failed = false;
    if (!scheduler_turn_is_over(scheduler, stepper, stack, &has_failed) || has_failed) return !has_failed;
    end_turn(scheduler);
    if (UNLIKELY(machine->pace.steps >= scheduler->max_steps)) {
        machine_error(machine, ERROR_STEP_LIMIT, "the run has taken the %" PRIu64 " steps that --max-steps allows",
                      scheduler->max_steps);
        return scheduler_prepare_error(scheduler, stack);
    }
    if (UNLIKELY(scheduler->live == 1) && machine->pace.has_others && process_can_run(scheduler_main(scheduler))) {
        switch_to(scheduler, scheduler_main(scheduler), stack);
        scheduler->running->state = PROCESS_RUNNING;
        scheduler_begin_solitude(scheduler);
        return true;
    }
    if (UNLIKELY(scheduler->is_directed))
        return replay(scheduler, stepper, stack) == STEP_DONE || scheduler_prepare_error(scheduler, stack);
    if (LIKELY(dispatch(scheduler, stack))) return true;
    scheduler_raise_deadlock(scheduler);
    return scheduler_prepare_error(scheduler, stack);
}
