// Why an engine has handed the machine back. Machine.frames is then complete, and all of the block is true.
#ifndef MPA_MACHINE_PAUSE_H
#define MPA_MACHINE_PAUSE_H

#include "machine/machine.h"

typedef enum {
    PAUSE_POLL,    // at a routine's entry or a loop's head, where either engine can go on
    PAUSE_GUARD,   // native code cannot run the statement; the interpreter must. Or a call has met a closed stub
    PAUSE_RETURN,  // the running routine has finished, with its result in Machine.result
    PAUSE_BUILTIN, // the statement's built-in has ended with `step`, or left an I/O error
    PAUSE_ERROR    // the statement has raised Machine.error
} PauseReason;

typedef struct {
    PauseReason reason;
    Step step;
} Pause;

// Counts a turn of a `for` loop whose head is not a poll. A stray store to its counter can keep it going for ever, so
// one turn in 65,536 pauses all the same.
static inline bool quiet_turn_polls(uint16_t *turns) {
    return ++*turns == 0;
}

#endif
