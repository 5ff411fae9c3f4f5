// The scheduler's state, and what the files of this folder and the explorer share.
#ifndef MPA_PROCESS_STATE_H
#define MPA_PROCESS_STATE_H

#include "machine/frames.h"
#include "pcode/process_interface.h"
#include "process/scheduler.h"
#include "step/code.h"

enum { QUEUE_LISTS = 64 };

typedef struct {
    Process *process; // or NULL
    uint32_t slice;   // the steps that it may still take
    uint64_t busy;    // ticks
} Cpu;

// What PROCESS_CREATE has asked for, until the call that follows it has made its frame.
typedef struct {
    uint32_t depth; // of the creator's frame; 0 if there is no request
    Creation how;
    Far copies, id;
    int32_t stack_words, priority;
} CreationRequest;

// Where the stacks of processes lie.
typedef struct {
    uint16_t end;       // the segment that they are cut from, downwards; 0 while there are none
    bool is_above_heap; // otherwise they take the heap's top
} StackArea;

typedef struct Scheduler {
    Machine *machine;
    const ScheduleOptions *options;
    bool is_directed; // a driver or a stored schedule makes the choices, and steps take no time
    uint32_t levels;  // of the display that the program uses
    uint8_t *in_out_res;
    uint32_t polls; // that the engine has met

    // The processes.
    ARRAY(Process *) slots; // the main program is the first
    Process *running;
    uint32_t live; // processes that have not ended
    uint32_t last_number;
    bool has_started;     // some process has not been waited for: `start` made it, or a halt ended it
    bool has_had_company; // the main program has not always been alone
    CreationRequest request;

    // Their stacks.
    StackArea stack_area;
    uint32_t *stack_needs;  // by routine; NULL until one is asked for
    uint32_t callback_need; // what each must have to spare

    // Who waits.
    ARRAY(Process *) ready;       // under fifo, the last comes first. If directed, only those that have just become so
    Process *sleepers;            // the earliest first
    Process *queues[QUEUE_LISTS]; // the objects' queues, merged by a hash of their addresses

    // The processors.
    Cpu *cpus, *cpu; // the second has the running process
    uint32_t cpu_count;
    Cpu **order; // those that have yet to take their step in this tick
    uint32_t order_count;
    uint64_t random, ticks, switches, steps;

    // The running process's turn.
    uint64_t max_steps;
    uint64_t granted_at, granted; // Pace.steps when it began, and the steps that it has
    Pace before_atomic;           // an atomic routine sets the turn aside
    bool gives_way;               // it ends at once

    // If it is directed: which waiters the signals of this step wake, as digits of mixed radix, and how many such
    // numbers there were.
    uint32_t wake_choice, wake_choices;
    uint32_t replayed_moves, replayed_steps;
} Scheduler;

// scheduler.c
Scheduler *scheduler_new(Machine *machine);
Step scheduler_raise_deadlock(Scheduler *scheduler);
// Before an error of the scheduler's own is settled.
void scheduler_prepare_error(Scheduler *scheduler, ExpressionStack *stack);

// turns.c
void turn_grant(Scheduler *scheduler, uint64_t steps);
// Gives a process that is ready exactly one step.
void turn_direct(Scheduler *scheduler, Process *process, uint32_t wake_choice, Stepper *stepper,
                 ExpressionStack *stack);
typedef enum { TURN_GOES_ON, TURN_IS_OVER, TURN_HAS_FAILED } TurnState;
// After a pause of the stepper. It makes any process that is due, and if it cannot, sets the machine's error.
TurnState turn_review(Scheduler *scheduler, Stepper *stepper, const ExpressionStack *stack);
void turn_end(Scheduler *scheduler);
uint64_t scheduler_now(const Scheduler *scheduler);
void scheduler_begin_company(Scheduler *scheduler);  // the main program has just got some
void scheduler_begin_solitude(Scheduler *scheduler); // it is running, and no other process exists

// dispatch.c
uint32_t scheduler_random(Scheduler *scheduler, uint32_t bound);
typedef enum { AS_LAST, AS_FIRST } Precedence; // among those of its priority
void scheduler_make_ready(Scheduler *scheduler, Process *process, Precedence precedence);
bool scheduler_outranks(const Scheduler *scheduler, const Process *process); // one that is ready does
// Chooses the next process, and begins its turn. Returns false if none is ready or asleep.
bool scheduler_dispatch(Scheduler *scheduler, ExpressionStack *stack);

// passports.c
Process *passport_at(Scheduler *scheduler, uint32_t slot);            // makes the table long enough
Process *process_owning(const Scheduler *scheduler, uint32_t linear); // whose stack has it, or NULL
void passport_reserve_frames(Process *process);                       // for its stack's size
void passport_save(Scheduler *scheduler, const ExpressionStack *stack);
void passport_load(Scheduler *scheduler, Process *process, ExpressionStack *stack);
void passport_switch(Scheduler *scheduler, Process *process, ExpressionStack *stack); // both, unless it is running
void passports_free(Scheduler *scheduler);

// creation.c
// Once the requested call has made its frame. Returns false after setting the machine's error.
bool process_create(Scheduler *scheduler, Stepper *stepper);

// names.c
enum { PROCESS_VALUE_ROOM = 40 }; // for each value in a report
void process_name_call(Inspector *inspector, Activation activation, Buffer *out);

// stacks.c
// Gives a process a stack for a routine, with `more` bytes besides. Returns false after setting the machine's error.
bool stack_allocate(Scheduler *scheduler, Stepper *stepper, Process *process, uint32_t routine, uint32_t more);
// After a stack has come or gone: keeps the heap and DOS from giving out what the stacks take.
void stacks_reserve(Scheduler *scheduler);

// queues.c
// The running process stops, in the statement that is running. It fails inside an atomic routine.
Step queue_block(Scheduler *scheduler, Awaits awaits, Far object, int32_t rank);
Step queue_sleep(Scheduler *scheduler, uint64_t wake_time);
void queue_insert(Scheduler *scheduler, Process *process);
Process *queue_first(const Scheduler *scheduler, Far object); // or NULL
void queue_wake(Scheduler *scheduler, Process *process, Precedence precedence);

// With one processor, a tick is a step, and a turn is counted when it ends.
static inline bool scheduler_steps_are_ticks(const Scheduler *scheduler) {
    return scheduler->cpu_count == 1 && !scheduler->is_directed;
}

static inline Scheduler *scheduler_of(Machine *machine) {
    return LIKELY(machine->scheduler) ? machine->scheduler : scheduler_new(machine);
}

static inline Process *scheduler_main(const Scheduler *scheduler) {
    return scheduler->slots.items[0];
}

static inline bool process_is_in_monitor(const Process *process, Far monitor) {
    ARRAY_EACH (entered, process->monitors)
        if (*entered == monitor) return true;
    return false;
}

static inline Far process_newest_monitor(const Process *process) {
    return process->monitors.count ? process->monitors.items[process->monitors.count - 1] : 0;
}

// A built-in that needs the frames declines until this is true.
static inline bool scheduler_sees_frames(const Machine *machine) {
    return machine->pace.is_scheduled || machine->call.stage == STAGE_PAUSED;
}

#endif
