// Processes as others may see them: the passports and the tree that they form. Nothing here changes a run.
#ifndef MPA_PROCESS_PROCESS_H
#define MPA_PROCESS_PROCESS_H

#include "inspect/inspector.h"
#include "process/options.h"
#include "step/stepper.h"

typedef enum {
    PROCESS_ABSENT, // the passport is not in use
    PROCESS_NEW,    // made by a cobegin that has not reached its coend
    PROCESS_READY,
    PROCESS_RUNNING, // it has a processor
    PROCESS_BLOCKED,
    PROCESS_ASLEEP,
    PROCESS_DONE // it stays in the tree until its coend
} ProcessState;

typedef enum {
    AWAITS_NOTHING,
    AWAITS_COEND,
    AWAITS_FRAME,     // to return from a routine whose variables a child can reach
    AWAITS_ALL,       // the end of the main program
    AWAITS_SEMAPHORE, // from here on there is an object, with a queue
    AWAITS_MONITOR,
    AWAITS_CONDITION
} Awaits;

static inline bool awaits_object(Awaits awaits) {
    return awaits >= AWAITS_SEMAPHORE;
}

typedef ARRAY(StackValue) StackValues;

enum { MOST_LOCKS = 4 };

// A passport.
typedef struct Process {
    uint32_t number; // 0 for the main program
    uint32_t slot;   // its place in the scheduler's table, which a later process may take over
    ProcessState state;
    int32_t priority;
    struct Process *parent;
    uint32_t stack_segment, stack_size;

    Awaits awaits;
    Far object;
    int32_t rank;         // in the object's queue, the lowest comes first
    uint64_t wake_time;   // if it is asleep
    struct Process *next; // in a queue, or among the sleepers

    // The frame that cannot be left until this process has ended: the one at this depth in `holder`, if there is one.
    struct Process *holder;
    uint32_t holder_depth;
    uint32_t held_depth; // of its own newest frame that another process holds, or 0
    bool is_of_cobegin;
    bool is_ending;             // its routine has returned, and its next step is its end
    uint32_t atomic_depth;      // the atomic routines that it is in
    ARRAY(Far) monitors;        // those that it has entered, the newest last
    uint32_t locks[MOST_LOCKS]; // for the explorer: the semaphores that it holds as locks, linear, the newest first
    Activation static_parent;   // in another process's stack; its frames are NULL at level 1

    Frame *frames;
    uint32_t frame_capacity;
    // The save area. For the process that is running, the truth is in the machine.
    uint32_t depth;
    uint32_t resume_pc; // while it waits, its top frame shows the statement that waits
    uint32_t pc;
    StackValues values;
    Value result;
    Registers registers;
    uint16_t in_out_res;
    __typeof__(((Machine *)0)->suspended) suspended;
    Far display[MAX_LEVEL];
} Process;

static inline bool process_is_live(const Process *process) {
    return process->state != PROCESS_ABSENT && process->state != PROCESS_DONE;
}

static inline bool process_can_run(const Process *process) {
    return process->state == PROCESS_READY || process->state == PROCESS_RUNNING;
}

static inline bool process_waits(const Process *process) {
    return process->state == PROCESS_BLOCKED || process->state == PROCESS_ASLEEP;
}

// The process whose frames are the machine's. NULL in a program that has not yet needed a scheduler.
const Process *process_running(const Machine *machine);

// A parent comes before its children, and they in the order of their numbers. These return NULL after the last.
const Process *process_first(const Machine *machine);
const Process *process_next(const Machine *machine, const Process *process);

// Whether the running routine would have to wait at its return, for processes that can reach its variables. It then
// tries again when they have ended.
bool process_return_must_wait(const Machine *machine);

// The queue of the object that a process waits on.
const Process *process_first_waiter(const Machine *machine, const Process *waiter);
const Process *process_next_waiter(const Machine *machine, const Process *waiter);

Activation process_activation(const Machine *machine, const Process *process); // its newest
Activation process_top(const Machine *machine);                                // the running one, in any program
const Far *process_display(const Machine *machine, const Process *process);

// names.c
const char *process_state_name(const Process *process);
void process_name(Inspector *inspector, const Process *process, Buffer *out);    // like "Phil(N = 2)"
void process_awaited(Inspector *inspector, const Process *process, Buffer *out); // like "semaphore Fork[2] = 0"
// Like "Phil(N = 2): blocked, waits for semaphore Fork[2] = 0".
void process_describe(Inspector *inspector, const Process *process, Buffer *out);
// As inspect_name_address, but it looks in the stack of every process, and through pointers.
Datum process_name_place(Inspector *inspector, Far address, uint32_t size, Buffer *out);
// Names a semaphore, monitor or condition, or else gives its address.
void process_name_object(Inspector *inspector, Far object, Buffer *out);

#endif
