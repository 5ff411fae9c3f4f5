// The search. It goes through the runs with no preemption, then those with one, and so on, the short ones first;
// so the first failure is the simplest. Whenever sharing.c learns of a conflict, it makes a new *attempt*.
#include "explore/search.h"

#include "base/bounds.h"

enum {
    LEAST_SHARE = 1 << 17,       // of tasks, that one number of preemptions gets before the next has a turn
    LONGEST_FOLLOWING = 1 << 12, // tasks after one preemption, before the next is tried
    LEAST_LESSON = 1000,         // states that are searched for more conflicts before starting again
    FEWEST_DROPPED = 1 << 10     // tasks that are done, from the front of their queue
};

// An attempt that is stale goes on for a while, so that the next need not start again for each single conflict.
static void do_task(Search *search, Task task) {
    task_do(search, task);
    if (search->explorer->sharing.is_stale && !search->stale_at) search->stale_at = search->notes.count;
    search->is_over |= search->stale_at && search->notes.count >= 2 * (uint64_t)search->stale_at + LEAST_LESSON;
}

// Does up to `most` tasks, and those that they lead to. Returns how many it has done.
static uint64_t do_tasks(Search *search, uint64_t most) {
    Tasks *tasks = &search->tasks;
    uint64_t done = 0;
    uint32_t next = 0;
    for (; done < most && next < tasks->count && !search->is_over; done++) {
        do_task(search, tasks->items[next++]);
        if (next < FEWEST_DROPPED || next < tasks->count / 2) continue;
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
        Task task = {state, search->notes.items[state].trail, search->notes.items[state].untried};
        search->notes.items[state].untried = 0;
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
    tasks_begin(search, first);
    do_tasks(search, share_of_round(search));
    // Each round preempts in the states that the one before has found.
    for (uint32_t state = 0, end; !search->is_over; state = end) {
        end = search->notes.count;
        while (state < end && !search->notes.items[state].untried) state++;
        if (state == end && !search->put_off.count) return;
        if (options->bounds_preemptions && search->exploration->preemptions == options->most_preemptions)
            return search_leave_out(search, CUT_BY_PREEMPTIONS);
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

static bool needs_another_attempt(const Search *search) {
    const Exploration *exploration = search->exploration;
    bool has_met_final_limit = search->has_left_out && cut_is_final(exploration->cut);
    return search->explorer->sharing.is_stale && exploration->verdict != VERDICT_REFUSED && !has_met_final_limit;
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
    } while (needs_another_attempt(search));
    search->is_over = true;
    search_take_stock(search);
    if (search->has_failed)
        tell_failure(search, record);
    else if (search->has_left_out && exploration->verdict != VERDICT_REFUSED)
        exploration->verdict = VERDICT_CUT;
    forget_attempt(search);
    buffer_free(&first);
}

static bool is_about_to_create(Explorer *explorer, const Process *program) {
    return stepped_builtin(explorer_upcoming(explorer, program)) == BUILTIN_PROCESS_CREATE;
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
    if (ending == END_OF_RUN) search_note_outcome(&search);
    if (ending == END_IN_ERROR) story_tell(explorer, NULL, 0, FAULT_ERROR);
    if (ending == END_TOO_LONG) {
        explorer->exploration->verdict = VERDICT_CUT;
        explorer->exploration->cut = CUT_BY_ENDLESS_STEP;
    }
    table_free(&search.outcomes);
}
