// What the files of the explorer share.
//
// A *step* is the scheduler's. A *move* is one step that others could notice, with all the steps after it that they
// could not. Only the states between moves are stored.
#ifndef MPA_EXPLORE_STATE_H
#define MPA_EXPLORE_STATE_H

#include "explore/explore.h"
#include "explore/table.h"
#include "process/state.h"

enum { PIECE = 64, NO_NUMBER = UINT32_MAX };

typedef ARRAY(uint32_t) Numbers;

// A piece of the block, outside the stacks, that has been changed at some time.
typedef struct {
    uint32_t linear;
    uint32_t first, now; // its contents when the search began, and in the machine
} Column;

// A state is a few small numbers: of its memory, of each process, and of all the rest. Equal parts are stored once.
typedef struct {
    Table pieces, memories, processes, rests, texts;
    ARRAY(Column) columns;
    bool *is_column;     // by piece
    uint8_t *shadow;     // the block, as the columns have it. NULL until the search begins
    uint32_t grid;       // added to an address, it makes the heap start a piece
    uint32_t heap_reach; // the highest that HeapPtr has been

    // What the machine holds. A process that has changed since is NO_NUMBER.
    uint32_t memory, rest;
    Numbers of_slot;
    bool has_unseen_stores; // a built-in may have written anywhere
    Buffer scratch;
    Buffer root; // the state that was taken last
} Snapshots;

// What lies outside the block.
typedef struct {
    Buffer input;
    bool input_has_ended;
    Far crt_write;     // unit Crt's driver for output
    uint32_t files;    // the open handles, in Snapshots.texts
    uint32_t output;   // the last whole piece of it there, plus 1
    Buffer output_end; // what follows that
    ARRAY(Stream *) kept_open;
    bool reads_clock, reads_numbers; // the program can see the time; the numbers of processes
} World;

typedef enum { TOUCH_READ = 1, TOUCH_WRITE = 2, TOUCH_WAIT = 4, TOUCH_SIGNAL = 8 } Touch;

// How a byte has been used, in all runs so far, while other processes were about.
typedef struct {
    uint32_t lock; // the linear address of a monitor or semaphore that every user has held, or 0
    uint16_t user; // a slot plus 1, or all ones if there were several
    uint8_t touches;
    bool is_no_lock; // of a semaphore: two processes could be past it, or one has signalled it without having waited
} Cell;

typedef struct {
    Cell *cells;
    uint8_t **marks; // by routine and pc: what is known of the step that starts there
    ARRAY(SourceRange) critical;
    bool is_concurrent; // the step under way is
    bool is_noticeable; // and it has done something that makes it so
    bool is_stale;      // the search has relied on something that has turned out wrong
} Sharing;

typedef enum { END_GOES_ON, END_OF_RUN, END_IN_ERROR, END_REFUSED, END_TOO_LONG } Ending;

// What the move under way has done.
typedef struct {
    uint64_t steps, stores;
    uint32_t wake_choices;
    bool has_yielded;
    bool has_called; // a built-in that a process which only waits would not call
    bool has_looped;
    bool has_looped_endlessly; // in a loop that has no way out
} Move;

typedef struct {
    Exploration *exploration;
    const ExploreOptions *options;
    Machine *machine;
    Interp *interp;
    Scheduler *scheduler;
    Stepper *stepper;
    ExpressionStack stack;
    Snapshots snapshots;
    World world;
    Sharing sharing;
    Move move;
    struct Liveness **liveness; // by routine, where it has been needed
    Inspector *narrator;        // while the failure is run again to be told
    bool is_told;               // the step under way has an episode
} Explorer;

// explore.c
void exploration_forget_outcomes(Exploration *exploration);

// snapshots.c
void snapshots_begin(Explorer *explorer);
Code snapshot_take(Explorer *explorer); // it lasts until the next
void snapshot_restore(Explorer *explorer, Code state);
void snapshot_note_store(Explorer *explorer, uint32_t linear, uint32_t size);
void snapshot_note_change(Explorer *explorer, const Process *process);
void snapshot_note_any_change(Explorer *explorer); // to any process, and any memory
size_t snapshots_memory(const Snapshots *snapshots);
void snapshots_free(Snapshots *snapshots);

// packing.c
void packing_write(Explorer *explorer, const Process *process, Buffer *out);
void packing_read(Explorer *explorer, Process *process, Code record);
const Stepped *explorer_upcoming(Explorer *explorer, const Process *process);
Code explorer_live_stack(Explorer *explorer, const Process *process);

// liveness.c
void liveness_clear_dead(Explorer *explorer, Position at, uint8_t *frame); // in a copy of the frame, at its BP
void liveness_free(Explorer *explorer);

// world.c
void world_start(Explorer *explorer);
void world_stop(Explorer *explorer);
uint32_t world_save_files(Explorer *explorer);
void world_restore_files(Explorer *explorer, uint32_t files);
void world_output(const Explorer *explorer, Buffer *text);

// builtins.c
Step explorer_call_builtin(void *context, Builtin builtin);
// Ends the search. `what` the program does is something that cannot be taken back.
Step explorer_refuse(Explorer *explorer, const char *what);

// sharing.c
void sharing_start(Explorer *explorer);
void sharing_stop(Explorer *explorer);
void sharing_touch(Explorer *explorer, const Process *process, Far address, uint32_t size, Touch touch);
void sharing_track_lock(Explorer *explorer, Process *process, Far semaphore, Touch touch); // before the operation
void sharing_on_access(void *context, const Stepped *stepped, MemoryAccess access);
void sharing_on_hand_over(void *context, HandOver hand_over);
void sharing_begin_step(Explorer *explorer, const Process *process);
void sharing_end_step(Explorer *explorer, uint32_t routine, const Stepped *first);
bool sharing_is_noticeable(Explorer *explorer, const Process *process); // its next step
bool sharing_is_critical(Explorer *explorer, const Process *process);
bool sharing_is_enabled(Explorer *explorer, const Process *process);

// moves.c
Ending explorer_step(Explorer *explorer, Process *process, uint32_t wake_choice);
Ending explorer_move(Explorer *explorer, Process *process, uint32_t wake_choice);
bool explorer_is_stuck(Explorer *explorer, Code state); // which the machine holds, but may not afterwards

// story.c
typedef struct {
    uint32_t slot, wake_choice;
} Choice;

typedef enum { FAULT_ERROR, FAULT_DEADLOCK, FAULT_STUCK, FAULT_CRITICAL } Fault;

// Makes the moves from the machine's state, and fills in the failure.
void story_tell(Explorer *explorer, const Choice *choices, uint32_t count, Fault fault);
void story_note_step(Explorer *explorer, const Process *process, const Stepped *first, uint32_t wake_choice);
void story_note_access(Explorer *explorer, MemoryAccess access);
void story_note_object(Explorer *explorer, const char *verb, Far object);

// search.c
void search_all(Explorer *explorer);

#endif
