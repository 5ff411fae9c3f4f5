// Running steps and moves, and telling whether the processes only wait for one another in loops.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/pauses.h"
#include "explore/state.h"
#include "system/state.h"

enum {
    LONGEST_STEP = 1 << 26, // boundaries passed inside an atomic routine or a callback
    MOST_TURNS = 4096,      // of loops, in one move
    LONGEST_SPIN = 2000     // steps in a turn of a loop that waits
};

// Devices never get attention, so no interrupt comes.
static Ending run_to_boundary(Explorer *explorer) {
    Machine *machine = explorer->machine;
    TurnState turn = TURN_GOES_ON;
    while (turn != TURN_IS_OVER) {
        if (UNLIKELY(stepper_upcoming(explorer->stepper, &explorer->stack)->is_stop)) {
            explorer_refuse(explorer, "runs machine code");
            return END_REFUSED;
        }
        Pause pause = turn == TURN_HAS_FAILED ? (Pause){.reason = PAUSE_ERROR}
                                              : stepper_run(explorer->stepper, &explorer->stack, &(int64_t){INT64_MAX});
        if (pause.reason == PAUSE_RETURN) pause = scheduler_take_return(machine);
        if (pause.reason != PAUSE_GUARD && pause.reason != PAUSE_POLL) {
            if (pause.reason != PAUSE_RETURN || machine->suspended.count) snapshot_note_any_change(explorer);
            bool goes_on = pause_settle(machine, explorer->interp, pause);
            if (explorer->exploration->verdict == VERDICT_REFUSED) return END_REFUSED;
            if (machine->system->report.size) return END_IN_ERROR;
            if (!goes_on) return END_OF_RUN;
        }
        turn = turn_review(explorer->scheduler, explorer->stepper, &explorer->stack);
    }
    return machine->pace.steps >= explorer->scheduler->max_steps ? END_TOO_LONG : END_GOES_ON;
}

Ending explorer_step(Explorer *explorer, Process *process, uint32_t wake_choice) {
    Scheduler *scheduler = explorer->scheduler;
    const Stepped *first = explorer_upcoming(explorer, process);
    uint32_t routine = process->frames[process->depth - 1].at.routine, live = scheduler->live;
    if (UNLIKELY(explorer->narrator)) story_note_step(explorer, process, first, wake_choice);
    explorer->move.steps++;
    explorer->move.has_looped |= first->is_loop_end;
    explorer->move.has_looped_endlessly |= first->is_endless;
    sharing_begin_step(explorer, process);
    snapshot_note_change(explorer, process);

    scheduler->max_steps = explorer->machine->pace.steps + LONGEST_STEP;
    turn_direct(scheduler, process, wake_choice, explorer->stepper, &explorer->stack);
    Ending ending = run_to_boundary(explorer);
    passport_save(scheduler, &explorer->stack);

    sharing_end_step(explorer, routine, first);
    if (live != scheduler->live || ending != END_GOES_ON) snapshot_note_any_change(explorer);
    return ending;
}

static bool is_power_of_two(uint32_t count) {
    return !(count & (count - 1));
}

// Brent's test for a loop that has come back to where it was. A false alarm only ends a move early.
typedef struct {
    uint32_t turns;
    uint64_t noted;
} LoopWatch;

static bool has_looped_enough(Explorer *explorer, const Process *process, const Stepped *jump, LoopWatch *watch) {
    if (++watch->turns == 1) return false;
    Code stack = explorer_live_stack(explorer, process);
    uint64_t hash = XXH3_64bits_withSeed(stack.bytes, stack.size, explorer->move.stores << 32 | jump->instruction.pc);
    if (hash == watch->noted || watch->turns > MOST_TURNS) return true;
    if (is_power_of_two(watch->turns)) watch->noted = hash;
    return false;
}

static Ending take_unnoticed_steps(Explorer *explorer, Process *process, LoopWatch *watch) {
    Ending ending = END_GOES_ON;
    while (ending == END_GOES_ON && process_can_run(process) && !sharing_is_noticeable(explorer, process) &&
           sharing_is_enabled(explorer, process)) {
        const Stepped *next = explorer_upcoming(explorer, process);
        if (next->is_loop_end && has_looped_enough(explorer, process, next, watch)) break;
        ending = explorer_step(explorer, process, 0);
    }
    return ending;
}

// Those that a step has woken or made go on as far as they can unnoticed too, so that fewer states differ.
Ending explorer_move(Explorer *explorer, Process *process, uint32_t wake_choice) {
    Scheduler *scheduler = explorer->scheduler;
    LoopWatch watch = {0};
    explorer->move = (Move){0};
    Ending ending = explorer_step(explorer, process, wake_choice);
    explorer->move.wake_choices = scheduler->wake_choices;
    if (ending == END_GOES_ON) ending = take_unnoticed_steps(explorer, process, &watch);
    bool has_yielded = explorer->move.has_yielded;
    for (uint32_t i = 0; i < scheduler->ready.count && ending == END_GOES_ON; i++) {
        snapshot_note_change(explorer, scheduler->ready.items[i]);
        ending = take_unnoticed_steps(explorer, scheduler->ready.items[i], &watch);
    }
    scheduler->ready.count = 0;
    explorer->move.has_yielded = has_yielded;
    return ending;
}

// Whether the process, run alone, comes back to where it is without changing anything, in a loop that has a way out.
static bool spins(Explorer *explorer, Process *process) {
    const Snapshots *snapshots = &explorer->snapshots;
    uint32_t memory = snapshots->memory, rest = snapshots->rest, own = snapshots->of_slot.items[process->slot];
    uint32_t noted = own, moves = 0; // it may instead come into a loop that it is not in yet
    for (uint64_t steps = 0; steps < LONGEST_SPIN && sharing_is_enabled(explorer, process);
         steps += explorer->move.steps) {
        Ending ending = explorer_move(explorer, process, 0);
        snapshot_take(explorer);
        if (ending != END_GOES_ON || explorer->move.has_called || explorer->move.has_looped_endlessly ||
            snapshots->memory != memory || snapshots->rest != rest)
            return false;
        uint32_t now = snapshots->of_slot.items[process->slot];
        if (now == own || now == noted) return now == own;
        if (is_power_of_two(++moves)) noted = now;
    }
    return false;
}

bool explorer_is_stuck(Explorer *explorer, Code state) {
    Buffer *root = &explorer->snapshots.root;
    // The process that has just gone round a loop is the likeliest to spin, so it is tried last.
    uint32_t count = explorer->scheduler->slots.count, last = explorer->scheduler->running->slot;
    for (uint32_t i = 1; i <= count; i++) {
        Process *process = explorer->scheduler->slots.items[(last + i) % count];
        if (!sharing_is_enabled(explorer, process)) continue;
        if (!spins(explorer, process) || memcmp(root->bytes, state.bytes, state.size) != 0) return false;
    }
    return true;
}
