// A built-in that cannot end at once: it waits, needs a Pascal routine called, or fails. While that routine runs, the
// built-in is kept in Machine.suspended.
#ifndef MPA_ENGINE_PROGRESS_H
#define MPA_ENGINE_PROGRESS_H

#include "interp/interp.h"

// At a poll, this stands for the statement that has yet to start.
#define NO_BUILTIN BUILTIN_COUNT

// A built-in that has run up to `step`.
typedef struct {
    Builtin builtin;
    bool checks_io;
    Step step;
} Progress;

// Runs a built-in that no statement has called. Its arguments are in Machine.call.
Progress progress_start(Machine *machine, Builtin builtin);

// These go on until there is a statement to run, and return false once the program has ended. The second is for
// whatever in the top frame was waiting for a return.
bool progress_finish(Machine *machine, Interp *interp, Progress progress);
bool progress_resume_caller(Machine *machine, Interp *interp);

#endif
