// Which page each swap buffer holds, and which must go when another is needed. It reads nothing itself.
//
// A buffer's count rises when its page is entered or referenced, and all counts are halved after every 256th such
// event. The victim is the buffer with the lowest count, or among equals the least recently used, that is neither
// locked nor executing.
#ifndef MPA_PAGING_SWAP_BUFFERS_H
#define MPA_PAGING_SWAP_BUFFERS_H

#include <stdbool.h>

#include "base/alloc.h"

enum { LEAST_BUFFERS = 8, NO_BUFFER = -1, HALVING_PERIOD = 256, SWAP_CHAINS = 1024 };

typedef struct {
    uint32_t page;
    uint32_t count;     // as it was at its last use; the halvings since then are applied when it is next looked at
    uint64_t last_used; // the number of that event, from 1
    uint32_t holder;    // the depth of the newest activation that has locked it, or 0
    int32_t next;       // in its chain
} SwapBuffer;

typedef struct {
    uint32_t buffer, depth, older_holder;
} SwapLock;

typedef struct {
    ARRAY(SwapBuffer) used;
    uint32_t limit;
    int32_t executing;
    uint64_t events, reads;
    ARRAY(SwapLock) locks;        // by rising depth
    uint32_t locked, peak_locked; // buffers
    int32_t chains[SWAP_CHAINS];  // a hash table of the pages, since a program may have far more than are resident
} SwapBuffers;

void swap_buffers_start(SwapBuffers *buffers, uint32_t limit);
void swap_buffers_copy(SwapBuffers *copy, const SwapBuffers *original);
void swap_buffers_stop(SwapBuffers *buffers);

static inline int32_t swap_buffers_find(const SwapBuffers *buffers, uint32_t page) {
    int32_t number = buffers->chains[page % SWAP_CHAINS];
    while (number != NO_BUFFER && buffers->used.items[number].page != page) number = buffers->used.items[number].next;
    return number;
}

static inline uint32_t swap_buffers_count(const SwapBuffers *buffers, const SwapBuffer *buffer) {
    uint64_t halvings = buffers->events / HALVING_PERIOD - (buffer->last_used - 1) / HALVING_PERIOD;
    return halvings < 32 ? buffer->count >> halvings : 0;
}

static inline void swap_buffers_use(SwapBuffers *buffers, int32_t number) {
    SwapBuffer *buffer = &buffers->used.items[number];
    buffer->count = swap_buffers_count(buffers, buffer) + 1;
    buffer->last_used = ++buffers->events;
}

// Control moves to the page in this buffer. Staying in a page is no event.
static inline void swap_buffers_enter_resident(SwapBuffers *buffers, int32_t number) {
    if (number != buffers->executing) swap_buffers_use(buffers, number);
    buffers->executing = number;
}

// These return the page's buffer, or NO_BUFFER if it has none and all are locked. A depth counts from 1.
int32_t swap_buffers_enter(SwapBuffers *buffers, uint32_t page);
int32_t swap_buffers_lock(SwapBuffers *buffers, uint32_t page, uint32_t depth);

static inline bool swap_buffers_has_locks_above(const SwapBuffers *buffers, uint32_t depth) {
    return buffers->locks.count && buffers->locks.items[buffers->locks.count - 1].depth > depth;
}
// Drops the locks of the activations that are deeper than this.
void swap_buffers_release(SwapBuffers *buffers, uint32_t depth);

#endif
