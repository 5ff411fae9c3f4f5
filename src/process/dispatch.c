// Giving the processors to the processes that are ready: at random, or by priority and arrival.
#include "process/state.h"

enum { LONGEST_SLICE = 8 };

// SplitMix64.
uint32_t scheduler_random(Scheduler *scheduler, uint32_t bound) {
    uint64_t bits = scheduler->random += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)(((bits ^ bits >> 31) >> 32) * bound >> 32);
}

void scheduler_make_ready(Scheduler *scheduler, Process *process, Precedence precedence) {
    process->state = PROCESS_READY;
    ARRAY_PUSH(scheduler->ready, process);
    if (!scheduler->options->is_fifo) return;
    Process **place = &scheduler->ready.items[scheduler->ready.count - 1];
    int32_t least_ahead = process->priority + (precedence == AS_FIRST); // the priority of those that stay before it
    for (; place > scheduler->ready.items && place[-1]->priority >= least_ahead; place--) *place = place[-1];
    *place = process;
}

bool scheduler_outranks(const Scheduler *scheduler, const Process *process) {
    return scheduler->options->is_fifo && scheduler->ready.count &&
           scheduler->ready.items[scheduler->ready.count - 1]->priority > process->priority;
}

static void occupy(Scheduler *scheduler, Cpu *cpu) {
    Process **last = &scheduler->ready.items[--scheduler->ready.count], **chosen = last;
    if (!scheduler->options->is_fifo) {
        // One draw gives both the process and its slice.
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
        if (scheduler_outranks(scheduler, cpu->process)) {
            scheduler_make_ready(scheduler, cpu->process, AS_LAST);
            occupy(scheduler, cpu);
        }
        uint32_t count = scheduler->order_count++, place = count ? scheduler_random(scheduler, count + 1) : 0;
        scheduler->order[count] = scheduler->order[place];
        scheduler->order[place] = cpu;
    }
    if (scheduler->order_count && !scheduler_steps_are_ticks(scheduler)) scheduler->ticks++;
    return scheduler->order_count;
}

// A lone processor takes as many ticks at once as nothing can interrupt.
static uint64_t steps_for(const Scheduler *scheduler) {
    if (scheduler->cpu_count > 1) return 1;
    uint64_t steps = scheduler->options->is_fifo ? UINT64_MAX : scheduler->cpu->slice;
    uint64_t quiet = scheduler->sleepers ? scheduler->sleepers->wake_time - scheduler->ticks : UINT64_MAX;
    return quiet < steps ? quiet : steps;
}

bool scheduler_dispatch(Scheduler *scheduler, ExpressionStack *stack) {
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
    passport_switch(scheduler, scheduler->cpu->process, stack);
    turn_grant(scheduler, steps_for(scheduler));
    return true;
}
