// A record of all that a run learns from the host, from which copies of the process can repeat the run without touching
// the outside. journal_calls.def lists the calls; the linker sends them through here, so their callers need not know.
//
// One process records. The others are forked from it, share the record, and never read as far as it has written.
#ifndef MPA_HOST_JOURNAL_H
#define MPA_HOST_JOURNAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The record is a ring of this many bytes, so the oldest part of a long run is forgotten.
enum { JOURNAL_CAPACITY = 256 << 20 };

typedef struct {
    uint8_t *ring;     // shared memory
    uint64_t position; // of the next byte, counted from the start of the run
    bool is_replaying;
    uint32_t holds;      // while there are any, calls go straight to the host
    int64_t clock, lost; // the latest steady time that the run saw, and how much it is not to see

    // When this is set and the run only waits for the host, `interrupt` is called; and again at that point of a replay.
    volatile bool *wants_pause;
    void (*interrupt)(void *context);
    void *context;
    uint32_t ignored; // readings of the clock since then
} Journal;

// From now on this thread's calls pass through the journal.
void journal_attach(Journal *journal);

// For journal_calls.c.
Journal *journal_current(void); // NULL if there is none, or it is held
// Starts the entry for a call, and returns whether to make the call. A replay that has gone astray ends its process.
bool journal_begin(Journal *journal, uint8_t call);
// Records the bytes, or fills them in.
void journal_exchange(Journal *journal, void *bytes, size_t size);
void journal_exchange_number(Journal *journal, int64_t *number);
void journal_end(Journal *journal); // with errno
void journal_offer_pause(Journal *journal);

#endif
