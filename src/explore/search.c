// The search. It goes through the runs with no preemption, then those with one, and so on, the short ones first;
// so the first failure is the simplest. No move is made twice from the same state.
#include "base/bounds.h"
#include "explore/state.h"

enum {
    LAST_BIT = 30, // in a set of slots, it stands for its own and all higher ones
    STUCK_TESTED = 1U << 31,
    LEAST_SHARE = 1 << 17, // of tasks, that one number of preemptions gets before the next has a turn
    LONGEST_FOLLOWING = 1 << 12,
    LEAST_LESSON = 1000, // states that are searched for more conflicts before starting again
    LOOK_UP_EVERY = 1 << 10
};

// A run, as its last move.
typedef struct {
    uint32_t before;
    uint16_t slot, wake_choice;
} Trail;

typedef struct {
    uint32_t trail;   // the first run that led to it
    uint32_t untried; // slots whose moves would be preemptions, in all runs so far
} StateNote;

// Moves to be made.
typedef struct {
    uint32_t state, trail, slots;
} Task;

typedef ARRAY(Task) Tasks;

typedef struct {
    Explorer *explorer;
    Exploration *exploration;
    uint64_t most_states, most_memory;
    Table outcomes;
    // The rest is of the current attempt.
    Table states;
    ARRAY(StateNote) notes;
    ARRAY(Trail) trails;
    Numbers lengths; // of the trails, in steps, if they are limited
    Tasks tasks, put_off;
    uint32_t stale_at; // how many states there were when it turned out to be stale, or 0
    bool is_over, has_left_out, has_failed;
    uint32_t failing_trail;
    Fault fault;
} Search;

static uint32_t bit_of(const Process *process) {
    return 1U << least(process->slot, LAST_BIT);
}

static uint32_t untried_at(const Search *search, uint32_t state) {
    return search->notes.items[state].untried & ~(uint32_t)STUCK_TESTED;
}

static uint32_t extend(Search *search, uint32_t before, Choice choice) {
    ARRAY_PUSH(search->trails, (Trail){before, (uint16_t)choice.slot, (uint16_t)choice.wake_choice});
    if (search->explorer->options->most_steps)
        ARRAY_PUSH(search->lengths,
                   search->lengths.count ? search->lengths.items[before] + (uint32_t)search->explorer->move.steps : 0);
    return search->trails.count - 1;
}

static void fail(Search *search, uint32_t trail, Fault fault) {
    search->is_over = search->has_failed = true;
    search->failing_trail = trail;
    search->fault = fault;
}

static void leave_out(Search *search, Cut cut, bool is_final) {
    search->exploration->cut = cut;
    search->has_left_out = true;
    search->is_over |= is_final;
}

static void note_outcome(Explorer *explorer, Table *known) {
    if (!explorer->options->wants_outcomes) return;
    Outcome outcome = {.status = explorer->machine->exit_status};
    world_output(explorer, &outcome.output);
    buffer_byte(&outcome.output, (uint8_t)outcome.status);
    if (table_intern(known, outcome.output.bytes, outcome.output.size--) == explorer->exploration->outcomes.count)
        ARRAY_PUSH(explorer->exploration->outcomes, outcome);
    else
        buffer_free(&outcome.output);
}

static void check_new_state(Search *search, StateNote *note) {
    Explorer *explorer = search->explorer;
    uint32_t inside = 0;
    ARRAY_EACH (slot, explorer->scheduler->slots) {
        if (sharing_is_enabled(explorer, *slot)) note->untried |= bit_of(*slot);
        if (explorer->options->critical.count) inside += sharing_is_critical(explorer, *slot);
    }
    search->exploration->has_met_critical |= inside > 0;
    if (!note->untried) fail(search, note->trail, FAULT_DEADLOCK);
    if (inside > 1) fail(search, note->trail, FAULT_CRITICAL);
}

// The machine has come to a state, by a move of `process`. It may go on for nothing; if it cannot, any other may.
static void arrive(Search *search, Code record, uint32_t before, Choice choice, const Process *process) {
    Explorer *explorer = search->explorer;
    if (search->notes.count == search->most_states) {
        leave_out(search, CUT_BY_STATES, true);
        return;
    }
    uint32_t state = table_intern(&search->states, record.bytes, record.size), trail = NO_NUMBER;
    if (state == search->notes.count) {
        ARRAY_PUSH(search->notes, (StateNote){trail = extend(search, before, choice), 0});
        check_new_state(search, &search->notes.items[state]);
    }
    StateNote *note = &search->notes.items[state];
    uint32_t slots = untried_at(search, state);
    if (slots && process && !explorer->move.has_yielded && sharing_is_enabled(explorer, process))
        slots &= bit_of(process);
    if (!slots) return;
    note->untried &= ~slots;
    ARRAY_PUSH(search->tasks, (Task){state, trail == NO_NUMBER ? extend(search, before, choice) : trail, slots});
}

static void test_for_spinning(Search *search, Code record) {
    uint32_t state = table_intern(&search->states, record.bytes, record.size);
    StateNote *note = &search->notes.items[state];
    if (note->untried & STUCK_TESTED) return;
    note->untried |= STUCK_TESTED;
    if (explorer_is_stuck(search->explorer, table_string(&search->states, state)))
        fail(search, note->trail, FAULT_STUCK);
}

static bool is_too_long(const Search *search, uint32_t trail) {
    uint64_t most = search->explorer->options->most_steps;
    return most && search->lengths.items[trail] + search->explorer->move.steps > most;
}

// Returns how many ways the move had of waking processes.
static uint32_t try_move(Search *search, Task task, Process *process, uint32_t wake_choice) {
    Explorer *explorer = search->explorer;
    Choice choice = {process->slot, wake_choice};
    uint32_t memory = explorer->snapshots.memory;
    Ending ending = explorer_move(explorer, process, wake_choice);
    Code record = snapshot_take(explorer);
    Move move = explorer->move;
    search->exploration->transitions++;
    if (ending == END_REFUSED) {
        search->is_over = true;
    } else if (ending == END_TOO_LONG || is_too_long(search, task.trail)) {
        leave_out(search, ending == END_TOO_LONG ? CUT_BY_ENDLESS_STEP : CUT_BY_STEPS, ending == END_TOO_LONG);
    } else if (ending == END_IN_ERROR) {
        fail(search, extend(search, task.trail, choice), FAULT_ERROR);
    } else if (ending == END_OF_RUN) {
        note_outcome(explorer, &search->outcomes);
    } else {
        arrive(search, record, task.trail, choice, process);
        bool may_spin = move.has_looped && !move.has_looped_endlessly && !move.has_called;
        if (may_spin && explorer->snapshots.memory == memory && !search->is_over) test_for_spinning(search, record);
    }
    search->is_over |= explorer->exploration->verdict == VERDICT_REFUSED;
    return move.wake_choices;
}

static uint64_t memory_in_use(const Search *search) {
    // An outcome is held twice.
    return snapshots_memory(&search->explorer->snapshots) + table_memory(&search->states) +
           2 * table_memory(&search->outcomes) + search->exploration->outcomes.count * (sizeof(Outcome) + PIECE) +
           search->notes.count * sizeof(StateNote) + search->trails.count * sizeof(Trail) +
           search->lengths.count * sizeof(uint32_t) +
           ((uint64_t)search->tasks.capacity + search->put_off.capacity) * sizeof(Task);
}

static void take_stock(Search *search) {
    Exploration *exploration = search->exploration;
    exploration->states = search->notes.count;
    exploration->memory = memory_in_use(search);
    if (exploration->memory > search->most_memory && !search->is_over) leave_out(search, CUT_BY_MEMORY, true);
    if (exploration->on_progress) exploration->on_progress(exploration->context, exploration);
}

static void do_task(Search *search, Task task) {
    Explorer *explorer = search->explorer;
    for (uint32_t slot = 0; slot < explorer->scheduler->slots.count; slot++) {
        Process *process = explorer->scheduler->slots.items[slot];
        for (uint32_t choice = 0, choices = 1; task.slots & bit_of(process) && choice < choices && !search->is_over;
             choice++) {
            snapshot_restore(explorer, table_string(&search->states, task.state));
            if (slot >= LAST_BIT && !sharing_is_enabled(explorer, process)) break;
            uint32_t found = try_move(search, task, process, choice);
            choices = (uint32_t)least(most(choices, found), UINT16_MAX);
            if (search->exploration->transitions % LOOK_UP_EVERY == 0 || explorer->move.steps > LOOK_UP_EVERY)
                take_stock(search);
        }
    }
    if (explorer->sharing.is_stale && !search->stale_at) search->stale_at = search->notes.count;
    search->is_over |= search->stale_at && search->notes.count >= 2 * (uint64_t)search->stale_at + LEAST_LESSON;
}

// Does up to `most` tasks, and those that they lead to. Returns how many it has done.
static uint64_t do_tasks(Search *search, uint64_t most) {
    Tasks *tasks = &search->tasks;
    uint64_t done = 0;
    uint32_t next = 0;
    for (; done < most && next < tasks->count && !search->is_over; done++) {
        do_task(search, tasks->items[next++]);
        if (next < LOOK_UP_EVERY || next < tasks->count / 2) continue;
        memmove(tasks->items, tasks->items + next, (tasks->count -= next) * sizeof(Task));
        next = 0;
    }
    for (; next < tasks->count; next++) ARRAY_PUSH(search->put_off, tasks->items[next]);
    tasks->count = 0;
    return done;
}

// Without a bound, endlessly many runs with few preemptions must not keep the others waiting for ever.
static uint64_t share_of_round(const Search *search) {
    return search->explorer->options->bounds_preemptions
               ? INT64_MAX
               : (uint64_t)most(LEAST_SHARE, 2 * (int64_t)search->notes.count);
}

static void do_tasks_put_off(Search *search) {
    Tasks empty = search->tasks;
    search->tasks = search->put_off;
    search->put_off = empty;
    do_tasks(search, share_of_round(search));
}

// Makes the moves that are preemptions from the states in a range, and follows up each at once for a while.
static void preempt(Search *search, uint32_t state, uint32_t end) {
    for (int64_t share = (int64_t)share_of_round(search); state < end && !search->is_over; state++) {
        Task task = {state, search->notes.items[state].trail, untried_at(search, state)};
        search->notes.items[state].untried &= STUCK_TESTED;
        if (task.slots) do_task(search, task);
        share -= (int64_t)do_tasks(search, (uint64_t)least(share, LONGEST_FOLLOWING));
    }
}

static void attempt(Search *search, Code first) {
    Explorer *explorer = search->explorer;
    const ExploreOptions *options = explorer->options;
    snapshot_restore(explorer, first);
    explorer->sharing.is_stale = false;
    search->exploration->preemptions = 0;
    search->exploration->transitions = 0;
    arrive(search, first, 0, (Choice){0}, NULL);
    do_tasks(search, share_of_round(search));
    for (uint32_t state = 0, end; !search->is_over; state = end) {
        end = search->notes.count;
        while (state < end && !untried_at(search, state)) state++;
        if (state == end && !search->put_off.count) return;
        if (options->bounds_preemptions && search->exploration->preemptions == options->most_preemptions) {
            leave_out(search, CUT_BY_PREEMPTIONS, true);
            return;
        }
        search->exploration->preemptions += state < end;
        preempt(search, state, end);
        do_tasks_put_off(search);
    }
}

static void forget_attempt(Search *search) {
    table_free(&search->states);
    ARRAY_FREE(search->notes);
    ARRAY_FREE(search->trails);
    ARRAY_FREE(search->lengths);
    ARRAY_FREE(search->tasks);
    ARRAY_FREE(search->put_off);
    search->stale_at = 0;
    search->is_over = search->has_left_out = search->has_failed = false;
}

static void tell_failure(Search *search, Code first) {
    uint32_t count = 0;
    for (uint32_t trail = search->failing_trail; trail; trail = search->trails.items[trail].before) count++;
    Choice *choices = alloc_zeroed((count + 1) * sizeof *choices), *choice = choices + count;
    for (uint32_t trail = search->failing_trail; trail; trail = search->trails.items[trail].before)
        *--choice = (Choice){search->trails.items[trail].slot, search->trails.items[trail].wake_choice};
    snapshot_restore(search->explorer, first);
    story_tell(search->explorer, choices, count, search->fault);
    free(choices);
}

static bool has_reached_final_limit(const Search *search) {
    Cut cut = search->exploration->cut;
    return search->has_left_out && cut != CUT_BY_PREEMPTIONS && cut != CUT_BY_STEPS;
}

static void search_from_here(Search *search) {
    Explorer *explorer = search->explorer;
    Exploration *exploration = search->exploration;
    snapshots_begin(explorer);
    Buffer first = {0};
    Code record = snapshot_take(explorer);
    buffer_append(&first, record.bytes, record.size);
    record.bytes = first.bytes;
    do {
        forget_attempt(search);
        table_free(&search->outcomes);
        exploration_forget_outcomes(exploration);
        attempt(search, record);
    } while (explorer->sharing.is_stale && exploration->verdict != VERDICT_REFUSED && !has_reached_final_limit(search));
    search->is_over = true;
    take_stock(search);
    if (search->has_failed)
        tell_failure(search, record);
    else if (search->has_left_out && exploration->verdict != VERDICT_REFUSED)
        exploration->verdict = VERDICT_CUT;
    forget_attempt(search);
    buffer_free(&first);
}

static bool is_about_to_create(Explorer *explorer, const Process *program) {
    const Instruction *next = &passport_upcoming(explorer, program)->instruction;
    return next->op == OP_BUILTIN && next->operands[0] == BUILTIN_PROCESS_CREATE;
}

// What comes before the first process is run only once, with nothing remembered, unless it seems to be endless.
void search_all(Explorer *explorer) {
    enum { LONGEST_OPENING = 1 << 22 };
    const ExploreOptions *options = explorer->options;
    Search search = {explorer, explorer->exploration, options->most_states ? options->most_states : DEFAULT_MOST_STATES,
                     .most_memory = options->most_memory ? (uint64_t)options->most_memory : DEFAULT_MOST_MEMORY};
    Process *program = scheduler_main(explorer->scheduler);
    uint64_t longest =
        options->most_steps ? (uint64_t)least((int64_t)options->most_steps, LONGEST_OPENING) : LONGEST_OPENING;
    Ending ending = END_GOES_ON;
    passport_save(explorer->scheduler, &explorer->stack);
    while (ending == END_GOES_ON && explorer->move.steps < longest && explorer->scheduler->live == 1 &&
           !is_about_to_create(explorer, program))
        ending = explorer_step(explorer, program, 0);
    explorer->exploration->states = 1;
    explorer->exploration->schedule.steps_alone = (uint32_t)explorer->move.steps;
    if (ending == END_GOES_ON) search_from_here(&search);
    if (ending == END_OF_RUN) note_outcome(explorer, &search.outcomes);
    if (ending == END_IN_ERROR) story_tell(explorer, NULL, 0, FAULT_ERROR);
    if (ending == END_TOO_LONG)
        explorer->exploration->verdict = VERDICT_CUT, explorer->exploration->cut = CUT_BY_ENDLESS_STEP;
    table_free(&search.outcomes);
}
