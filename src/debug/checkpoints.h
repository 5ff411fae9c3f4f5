// The sleeping copies from which the past is replayed. They are dense near the moment that is shown, and sparse far
// away.
#ifndef MPA_DEBUG_CHECKPOINTS_H
#define MPA_DEBUG_CHECKPOINTS_H

#include "debug/ledger.h"

// A worker, as the debugger knows it. It ends when its link is closed.
typedef struct {
    int link;
    Moment moment;
    uint64_t journal_position;
} Copy;

typedef struct {
    ARRAY(Copy) copies; // by moment
    uint32_t limit;
} Checkpoints;

// Takes the copy over, and may end it or another.
void checkpoints_add(Checkpoints *checkpoints, Copy copy, Moment focus);
// Ends those whose part of the journal has been overwritten.
void checkpoints_forget(Checkpoints *checkpoints, uint64_t journal_end);
// The last at or before the moment, or NULL.
const Copy *checkpoints_before(const Checkpoints *checkpoints, Moment moment);
void checkpoints_free(Checkpoints *checkpoints);

#endif
