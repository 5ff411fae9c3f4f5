// What a run would have read with other numbers of buffers: each trial sees the same events as the real buffers.
#ifndef MPA_PAGING_SWAP_TRIALS_H
#define MPA_PAGING_SWAP_TRIALS_H

#include "base/buffer.h"
#include "paging/swap_buffers.h"

typedef struct {
    SwapBuffers buffers;
    bool has_run_out; // it met error 207
} SwapTrial;

typedef struct {
    SwapBuffers unlimited; // a trial is the same as this until its buffers are full, and is copied from it then
    ARRAY(SwapTrial) trials;
    uint32_t next_size;
} SwapTrials;

SwapTrials *swap_trials_new(void);
void swap_trials_free(SwapTrials *trials);

// The page is entered if `depth` is 0, and otherwise locked.
void swap_trials_touch(SwapTrials *trials, uint32_t page, uint32_t depth);
void swap_trials_release(SwapTrials *trials, uint32_t depth);

// The table of reads against buffers. Returns the fewest buffers from which on more of them save little.
uint32_t swap_trials_describe(const SwapTrials *trials, Buffer *out);

#endif
