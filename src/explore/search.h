// The state of the search, which search.c directs and tasks.c extends.
#ifndef MPA_EXPLORE_SEARCH_H
#define MPA_EXPLORE_SEARCH_H

#include "explore/state.h"

// A set of slots has a bit for each. The last bit stands for its own slot and all higher ones.
enum { LAST_BIT = 30 };

// A run, as its last move.
typedef struct {
    uint32_t before; // the run up to that; number 0 is the empty one
    uint16_t slot, wake_choice;
} Trail;

typedef struct {
    uint32_t trail;                  // the first run that led to it
    uint32_t untried : LAST_BIT + 1; // the slots whose moves would be preemptions, in all runs so far
    uint32_t is_tested_for_spinning : 1;
} StateNote;

// Moves to be made from a state, which the trail leads to: one for each of a set of slots.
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
    ARRAY(StateNote) notes; // by state
    ARRAY(Trail) trails;
    Numbers lengths;   // of the trails, in steps, if they are limited
    Tasks tasks;       // a queue
    Tasks put_off;     // for which their round had no time
    uint32_t stale_at; // how many states there were when it turned out to be stale, or 0
    bool is_over;
    bool has_left_out; // some runs, for Exploration.cut
    bool has_failed;
    uint32_t failing_trail;
    Fault fault;
} Search;

// tasks.c
// Notes the state that the attempt starts from, and adds its task.
void tasks_begin(Search *search, Code first);
// Makes the moves, and adds a task for each state that they lead to and that has moves to be made without a preemption.
void task_do(Search *search, Task task);
void search_leave_out(Search *search, Cut cut);
// Checks the memory that is in use, and reports the progress.
void search_take_stock(Search *search);
void search_note_outcome(Search *search); // of the run that has just ended

// The other limits leave out some runs, and the search goes on with the rest.
static inline bool cut_is_final(Cut cut) {
    return cut != CUT_BY_PREEMPTIONS && cut != CUT_BY_STEPS;
}

#endif
