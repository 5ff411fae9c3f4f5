// Making moves, and noting where they lead. No move is made twice from the same state.
#include "base/bounds.h"
#include "explore/search.h"

enum { STOCK_INTERVAL = 1 << 10 }; // in moves; a move of so many steps also counts

static uint32_t bit_of(const Process *process) {
    return 1U << least(process->slot, LAST_BIT);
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

void search_leave_out(Search *search, Cut cut) {
    search->exploration->cut = cut;
    search->has_left_out = true;
    search->is_over |= cut_is_final(cut);
}

void search_note_outcome(Search *search) {
    Explorer *explorer = search->explorer;
    if (!explorer->options->wants_outcomes) return;
    Outcome outcome = {.status = explorer->machine->exit_status};
    world_output(explorer, &outcome.output);
    // The status is part of what is compared, but not of the output.
    buffer_byte(&outcome.output, (uint8_t)outcome.status);
    uint32_t number = table_intern(&search->outcomes, outcome.output.bytes, outcome.output.size--);
    if (number == explorer->exploration->outcomes.count)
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

// The machine has come to a state, by a move of `process`. That may go on without a preemption; if it cannot, or has
// yielded, any other may.
static void arrive(Search *search, Code record, uint32_t before, Choice choice, const Process *process) {
    Explorer *explorer = search->explorer;
    if (search->notes.count == search->most_states) return search_leave_out(search, CUT_BY_STATES);
    uint32_t state = table_intern(&search->states, record.bytes, record.size);
    bool is_new = state == search->notes.count;
    if (is_new) {
        ARRAY_PUSH(search->notes, (StateNote){.trail = extend(search, before, choice)});
        check_new_state(search, &search->notes.items[state]);
    }
    StateNote *note = &search->notes.items[state];
    uint32_t slots = note->untried;
    if (slots && process && !explorer->move.has_yielded && sharing_is_enabled(explorer, process))
        slots &= bit_of(process);
    if (!slots) return;
    note->untried &= ~slots;
    ARRAY_PUSH(search->tasks, (Task){state, is_new ? note->trail : extend(search, before, choice), slots});
}

void tasks_begin(Search *search, Code first) {
    arrive(search, first, 0, (Choice){0}, NULL);
}

static void test_for_spinning(Search *search, Code record) {
    uint32_t state = table_intern(&search->states, record.bytes, record.size);
    StateNote *note = &search->notes.items[state];
    if (note->is_tested_for_spinning) return;
    note->is_tested_for_spinning = true;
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
        search_leave_out(search, ending == END_TOO_LONG ? CUT_BY_ENDLESS_STEP : CUT_BY_STEPS);
    } else if (ending == END_IN_ERROR) {
        fail(search, extend(search, task.trail, choice), FAULT_ERROR);
    } else if (ending == END_OF_RUN) {
        search_note_outcome(search);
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

void search_take_stock(Search *search) {
    Exploration *exploration = search->exploration;
    exploration->states = search->notes.count;
    exploration->memory = memory_in_use(search);
    if (exploration->memory > search->most_memory && !search->is_over) search_leave_out(search, CUT_BY_MEMORY);
    if (exploration->on_progress) exploration->on_progress(exploration->context, exploration);
}

// Only a move itself tells in how many ways it can wake others.
static void try_every_way(Search *search, Task task, Process *process) {
    Explorer *explorer = search->explorer;
    for (uint32_t way = 0, ways = 1; way < ways && !search->is_over; way++) {
        snapshot_restore(explorer, table_string(&search->states, task.state));
        if (process->slot >= LAST_BIT && !sharing_is_enabled(explorer, process)) return;
        uint32_t found = try_move(search, task, process, way);
        ways = (uint32_t)least(most(ways, found), UINT16_MAX);
        if (search->exploration->transitions % STOCK_INTERVAL == 0 || explorer->move.steps > STOCK_INTERVAL)
            search_take_stock(search);
    }
}

void task_do(Search *search, Task task) {
    const Scheduler *scheduler = search->explorer->scheduler;
    for (uint32_t slot = 0; slot < scheduler->slots.count; slot++) // a move may add to them
        if (task.slots & bit_of(scheduler->slots.items[slot]))
            try_every_way(search, task, scheduler->slots.items[slot]);
}
